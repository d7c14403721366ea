widget_sources += files(
  'ballast-row-model.c',
  'ballast-table-row.c',
  'ballast-table.c',
)
