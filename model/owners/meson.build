model_sources += files(
  'ballast-cycles.c',
  'ballast-keys.c',
  'ballast-neighbourhood.c',
  'ballast-owners.c',
)
