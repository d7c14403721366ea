unit_tests += {
  'object-trees': files('test-object-trees.c'),
}
