chart_sources += files(
  'ballast-axis.c',
  'ballast-lettering.c',
  'ballast-palette.c',
  'ballast-shapes.c',
  'ballast-time-axis.c',
  'ballast-transcript.c',
)
