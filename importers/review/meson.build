importer_sources += files(
  'ballast-review-bundle.c',
  'ballast-review-captures.c',
  'ballast-review-file.c',
  'ballast-review-json.c',
  'ballast-review-locate.c',
  'ballast-review-text.c',
)
