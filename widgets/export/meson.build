export_sources = files(
  'ballast-br-writer.c',
  'ballast-captions.c',
  'ballast-csv-writer.c',
  'ballast-export.c',
  'ballast-folded-writer.c',
  'ballast-picture.c',
  'ballast-pprof-writer.c',
  'ballast-report-html.c',
  'ballast-report-pdf.c',
  'ballast-report-pictures.c',
  'ballast-report.c',
)
