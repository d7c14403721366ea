unit_tests += {
  'input': files('test-input.c'),
  'json': files('test-json.c'),
  'margin': files('test-margin.c'),
}
