chart_sources += files(
  'ballast-run-marks.c',
  'ballast-runs-chart.c',
)
