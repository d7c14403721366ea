importer_sources += files(
  'ballast-review-bundle.c',
  'ballast-review-captures.c',
  'ballast-review-file.c',
  'ballast-review-json.c',
  'ballast-review-lineup.c',
  'ballast-review-locate.c',
  'ballast-review-packing.c',
  'ballast-review-text.c',
)
