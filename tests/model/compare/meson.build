random_pairs = files('pairs.c')

unit_tests += {
  'compare-identity': files('test-identity.c') + random_pairs,
  'compare-noise': files('test-noise.c') + random_pairs,
  'compare-properties': files('test-properties.c') + random_pairs,
}
