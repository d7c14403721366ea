unit_tests += {
  'known-leaks': files('test-known-leaks.c', '../../importers/scratch.c'),
  'leak-rates': files('test-leak-rates.c'),
  'series': files('test-series.c'),
}
unit_tests += {'naming': files('test-naming.c')}
