unit_tests += {
  'graph-leaks': files('test-graph-leaks.c'),
  'known-leaks': files('test-known-leaks.c'),
  'leak-rates': files('test-leak-rates.c', 'invented-series.c'),
  'leak-shapes': files('test-leak-shapes.c', 'invented-series.c'),
  'naming': files('test-naming.c'),
  'series': files('test-series.c'),
}
