unit_tests += {
  'figures': files('test-figures.c'),
  'names': files('test-names.c'),
  'strings': files('test-strings.c'),
}
