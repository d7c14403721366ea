sample_spaces = files('sample-spaces.c')

unit_tests += {
  'map': files('test-map.c') + sample_spaces,
}
