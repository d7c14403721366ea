model_sources += files(
  'ballast-draft.c',
  'ballast-grouping.c',
  'ballast-legend.c',
  'ballast-levels.c',
  'ballast-room.c',
  'ballast-rows.c',
  'ballast-transform.c',
  'ballast-tree-paths.c',
  'ballast-tree.c',
  'ballast-usage-tree.c',
)
