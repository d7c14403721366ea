model_sources += files(
  'ballast-indices.c',
  'ballast-map-blocks.c',
  'ballast-map-pages.c',
  'ballast-map-parts.c',
  'ballast-map.c',
)
