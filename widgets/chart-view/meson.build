widget_sources += files(
  'ballast-canvas-input.c',
  'ballast-canvas.c',
  'ballast-legend-bar.c',
  'ballast-painting.c',
)
