unit_tests += {
  'recording-times': files('test-recording-times.c'),
  'tracks': files('test-tracks.c'),
}
