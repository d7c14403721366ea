importer_sources += files(
  'ballast-chrome-trace.c',
  'ballast-folded.c',
  'ballast-log-lines.c',
  'ballast-pprof-dropping.c',
  'ballast-pprof-file.c',
  'ballast-pprof-labels.c',
  'ballast-pprof-metrics.c',
  'ballast-pprof-stacks.c',
  'ballast-pprof.c',
  'ballast-speedscope.c',
  'ballast-trace-calls.c',
)

importer_names += [
  'folded',
  'pprof',
  'speedscope',
  'chrome_trace',
]
