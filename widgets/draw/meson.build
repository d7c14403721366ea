draw_sources = files(
  'ballast-change-tiles.c',
  'ballast-flame-layout.c',
  'ballast-layout.c',
  'ballast-legend-painter.c',
  'ballast-lettering.c',
  'ballast-marks.c',
  'ballast-painter.c',
  'ballast-palette.c',
  'ballast-scene.c',
  'ballast-shapes.c',
  'ballast-tile-words.c',
  'ballast-transcript.c',
  'ballast-treemap-layout.c',
  'export/ballast-captions.c',
  'export/ballast-export.c',
  'export/ballast-picture.c',
  'export/ballast-tips.c',
)

subdir('map')
subdir('owners')
subdir('report')
subdir('trend')

draw_dep = declare_dependency(
  link_with: static_library('ballast-draw', draw_sources,
    dependencies: [model_dep, draw_deps],
  ),
  dependencies: [model_dep, draw_deps],
)
