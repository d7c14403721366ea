workspace_dep = declare_dependency(
  link_with: static_library('ballast-workspace',
    files(
      'ballast-destination.c',
      'ballast-place.c',
      'ballast-source.c',
    ),
    dependencies: importers_dep,
  ),
  dependencies: importers_dep,
)
