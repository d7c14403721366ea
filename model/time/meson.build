model_sources += files(
  'ballast-beats.c',
  'ballast-calls.c',
  'ballast-hitches.c',
  'ballast-instants.c',
)
