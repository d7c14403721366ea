chart_sources += files(
  'ballast-diagram-arrows.c',
  'ballast-diagram-painter.c',
  'ballast-diagram-words.c',
  'ballast-diagram.c',
  'ballast-owners-chart.c',
)
