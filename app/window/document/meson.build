window_sources += files(
  'ballast-actions.c',
  'ballast-document-history.c',
  'ballast-document.c',
  'ballast-examples.c',
  'ballast-field-actions.c',
  'ballast-navigation.c',
  'ballast-opening.c',
  'ballast-pairs.c',
  'ballast-request.c',
  'ballast-time-actions.c',
  'ballast-trends.c',
  'ballast-view-actions.c',
)
