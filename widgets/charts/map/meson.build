chart_sources += files(
  'ballast-map-chart.c',
  'ballast-map-grid.c',
  'ballast-map-legend-painter.c',
  'ballast-map-page-painter.c',
  'ballast-map-painter.c',
  'ballast-map-scene.c',
  'ballast-map-words.c',
  'ballast-map-zoom.c',
)
