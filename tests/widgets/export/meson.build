unit_tests += {
  'digest': files('test-digest.c'),
}
