window_sources += files(
  'ballast-exhibit.c',
  'ballast-export-job.c',
  'ballast-exporting.c',
  'ballast-finding-actions.c',
  'ballast-finding-list.c',
  'ballast-findings.c',
  'ballast-presenting.c',
  'ballast-review-dialogs.c',
  'ballast-review-presence.c',
  'ballast-review-sources.c',
  'ballast-review-store.c',
  'ballast-sharing.c',
)
