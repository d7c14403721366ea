unit_tests += {
  'insights': files('test-insights.c'),
}
