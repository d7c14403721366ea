model_sources += files(
  'ballast-review.c',
)
