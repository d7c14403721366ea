importer_sources += files(
  'ballast-android-names.c',
  'ballast-intervals.c',
  'ballast-perf-events.c',
  'ballast-recording-sleeps.c',
  'ballast-recording-tracks.c',
  'ballast-recording.c',
  'ballast-slicer.c',
  'ballast-text-samples.c',
  'ballast-threads.c',
  'ballast-waits.c',
)
