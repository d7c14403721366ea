model_sources += files(
  'ballast-blame.c',
  'ballast-budget.c',
  'ballast-change.c',
  'ballast-comparison.c',
  'ballast-cxx-spelling.c',
  'ballast-explanation.c',
  'ballast-identity.c',
  'ballast-pairing.c',
  'ballast-stable-names.c',
)
