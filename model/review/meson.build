model_sources += files(
  'ballast-digest-command.c',
  'ballast-digest-markdown.c',
  'ballast-digest-topic.c',
  'ballast-digest.c',
  'ballast-names.c',
  'ballast-review.c',
)
