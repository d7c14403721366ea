unit_tests += {
  'facts': files('test-facts.c'),
  'interpreter': files('test-interpreter.c'),
  'totals': files('test-totals.c'),
  'unnamed': files('test-unnamed.c'),
}
