model_sources += files(
  'ballast-beats.c',
  'ballast-hitches.c',
  'ballast-instants.c',
)
