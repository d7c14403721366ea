subdir('draw')

widget_sources = files(
  'ballast-accessible.c',
  'ballast-breadcrumbs.c',
  'ballast-canvas-input.c',
  'ballast-canvas.c',
  'ballast-children.c',
  'ballast-controllers.c',
  'ballast-labels.c',
  'ballast-legend-bar.c',
  'ballast-painting.c',
  'ballast-row-model.c',
  'ballast-snapshot.c',
  'ballast-table-row.c',
  'ballast-table.c',
  'ballast-theme.c',
  'ballast-trend-view.c',
  'ballast-worker.c',
  'ballast-wrap-box.c',
)

subdir('map')
subdir('owners')

widgets_dep = declare_dependency(
  link_with: static_library('ballast-widgets', widget_sources,
    dependencies: [draw_dep, gtk_dep],
  ),
  dependencies: [draw_dep, gtk_dep],
)
