unit_tests += {
  'chrome-trace': files('test-chrome-trace.c'),
  'folded': files('test-folded.c'),
  'pprof': files('test-pprof.c'),
  'speedscope': files('test-speedscope.c'),
}
