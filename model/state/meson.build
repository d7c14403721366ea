model_sources += files(
  'ballast-view-state.c',
)
