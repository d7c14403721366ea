unit_tests += {
  'folded': files('test-folded.c'),
  'pprof': files('test-pprof.c'),
  'speedscope': files('test-speedscope.c'),
}
