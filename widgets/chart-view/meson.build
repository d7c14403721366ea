widget_sources += files(
  'ballast-canvas-input.c',
  'ballast-canvas.c',
  'ballast-graph-view.c',
  'ballast-legend-bar.c',
  'ballast-map-view-input.c',
  'ballast-map-view.c',
  'ballast-painting.c',
  'ballast-trend-view.c',
)
