model_sources = files(
  'ballast-array.c',
  'ballast-builder-finish.c',
  'ballast-builder-rewrite.c',
  'ballast-builder.c',
  'ballast-capture-runs.c',
  'ballast-capture.c',
  'ballast-detail-lines.c',
  'ballast-error.c',
  'ballast-gauges.c',
  'ballast-homes.c',
  'ballast-index.c',
  'ballast-interpreter.c',
  'ballast-mapping.c',
  'ballast-memory-guard.c',
  'ballast-metric-choice.c',
  'ballast-moments.c',
  'ballast-names.c',
  'ballast-property-labels.c',
  'ballast-regex.c',
  'ballast-releasing.c',
  'ballast-save.c',
  'ballast-signature.c',
  'ballast-sort.c',
  'ballast-stacks.c',
  'ballast-strings.c',
  'ballast-totals.c',
  'ballast-units.c',
  'ballast-veil.c',
  'ballast-view-state.c',
)

subdir('code')
subdir('compare')
subdir('graph')
subdir('insights')
subdir('map')
subdir('owners')
subdir('review')
subdir('series')
subdir('tree')
subdir('view')

model_deps = [gio_dep, json_dep, math_dep]

model_dep = declare_dependency(
  link_with: static_library('ballast-model', model_sources,
    include_directories: top_include,
    dependencies: [model_deps, xxhash_dep.partial_dependency(compile_args: true, includes: true)],
  ),
  include_directories: top_include,
  dependencies: model_deps,
)
