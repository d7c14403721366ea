draw_sources += files(
  'ballast-report-html.c',
  'ballast-report-pdf.c',
  'ballast-report-pictures.c',
  'ballast-report.c',
)
