unit_tests += {
  'view': files('test-view.c'),
}
