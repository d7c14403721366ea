chart_sources += files(
  'ballast-axis-labels.c',
  'ballast-suspect-painter.c',
  'ballast-trend-chart.c',
  'ballast-trend-painter.c',
)
