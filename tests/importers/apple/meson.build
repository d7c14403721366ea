unit_tests += {
  'apple-logs': files('test-apple-logs.c'),
  'apple-threads': files('test-apple-threads.c'),
  'dyld': files('test-dyld.c'),
  'footprint': files('test-footprint.c'),
  'heap': files('test-heap.c'),
  'instruments': files('test-instruments.c'),
  'leaks': files('test-leaks.c'),
  'malloc-history': files('test-malloc-history.c'),
  'memgraph-tools': files('test-memgraph-tools.c'),
  'memgraph': files('test-memgraph.c'),
  'vmmap': files('test-vmmap.c'),
}
