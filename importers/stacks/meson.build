importer_sources += files('ballast-folded.c', 'ballast-log-lines.c')
importer_names += ['folded']

importer_sources += files(
  'ballast-pprof-file.c',
  'ballast-pprof-labels.c',
  'ballast-pprof-metrics.c',
  'ballast-pprof-stacks.c',
  'ballast-pprof.c',
)
importer_names += ['pprof']

importer_sources += files(
  'ballast-cpuprofile.c',
  'ballast-gecko.c',
  'ballast-intervals.c',
  'ballast-speedscope.c',
)
importer_names += ['cpuprofile', 'gecko', 'speedscope']
importer_sources += files('ballast-perf-report.c', 'ballast-perf-script.c', 'ballast-perf-trees.c')
importer_names += ['perf_script', 'perf_report']
