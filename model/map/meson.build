model_sources += files(
  'ballast-indices.c',
  'ballast-map-pages.c',
  'ballast-map-parts.c',
  'ballast-map.c',
)
