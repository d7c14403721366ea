model_sources += files(
  'ballast-activity.c',
  'ballast-beats.c',
  'ballast-calls.c',
  'ballast-hitches.c',
  'ballast-instants.c',
)
