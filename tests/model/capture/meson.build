unit_tests += {
  'interpreter': files('test-interpreter.c'),
  'totals': files('test-totals.c'),
}
