chart_sources += files(
  'ballast-flame-chart.c',
  'ballast-flame-layout.c',
)
