importer_sources += files(
  'ballast-android-names.c',
  'ballast-perf-data.c',
  'ballast-perf-events.c',
  'ballast-perf-file.c',
  'ballast-perf-modules.c',
  'ballast-perf-records.c',
  'ballast-perf-symbols.c',
  'ballast-perf-tasks.c',
  'ballast-recording-sleeps.c',
  'ballast-recording.c',
  'ballast-simpleperf-block.c',
  'ballast-simpleperf-levels.c',
  'ballast-simpleperf-records.c',
  'ballast-simpleperf-report.c',
  'ballast-simpleperf-stacks.c',
  'ballast-simpleperf-summary.c',
  'ballast-simpleperf-table.c',
  'ballast-simpleperf-trace.c',
  'ballast-simpleperf-tree.c',
)
importer_names += ['simpleperf_report']
importer_names += ['perf_data', 'simpleperf_trace']

importer_sources += files(
  'ballast-android-memory.c',
  'ballast-android-types.c',
  'ballast-dumpsys-meminfo.c',
  'ballast-showmap.c',
  'ballast-simpleperf-report-sample.c',
  'ballast-text-samples.c',
)
importer_names += ['simpleperf_report_sample', 'dumpsys_meminfo', 'showmap']
