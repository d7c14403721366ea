unit_tests += {
  'graph-leaks': files('test-graph-leaks.c'),
  'known-leaks': files('test-known-leaks.c', '../../importers/scratch.c'),
  'leak-rates': files('invented-series.c', 'test-leak-rates.c'),
  'leak-shapes': files('invented-series.c', 'test-leak-shapes.c'),
  'series': files('test-series.c'),
}
unit_tests += {'naming': files('test-naming.c')}
