importer_sources += files(
  'ballast-decompress.c',
  'ballast-failed-reading.c',
  'ballast-folder.c',
  'ballast-input.c',
  'ballast-json.c',
  'ballast-line-prefix.c',
  'ballast-margin-search.c',
  'ballast-margin.c',
  'ballast-protobuf.c',
  'ballast-span.c',
  'ballast-unreadable.c',
  'ballast-zip.c',
)
