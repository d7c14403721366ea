chart_sources += files(
  'ballast-timeline-chart.c',
  'ballast-timeline-input.c',
  'ballast-timeline-painter.c',
  'ballast-timeline.c',
)
