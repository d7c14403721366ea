unit_tests += {
  'details': files('test-details.c'),
}
