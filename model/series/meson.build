model_sources += files(
  'ballast-history.c',
  'ballast-known-leaks.c',
  'ballast-leak-rule.c',
  'ballast-leak-words.c',
  'ballast-remainder.c',
  'ballast-series.c',
  'ballast-site-blame.c',
  'ballast-site-names.c',
  'ballast-site-owners.c',
  'ballast-sites.c',
  'ballast-suspects.c',
  'ballast-unreachable.c',
)
