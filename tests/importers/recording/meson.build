unit_tests += {
  'recording-times': files('test-recording-times.c'),
}
