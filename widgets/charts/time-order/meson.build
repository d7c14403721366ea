chart_sources += files(
  'ballast-time-order-chart.c',
  'ballast-time-order-input.c',
  'ballast-time-order-layout.c',
)
