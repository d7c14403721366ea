importer_sources = files(
  'ballast-archive-filter.c',
  'ballast-decompress.c',
  'ballast-failed-reading.c',
  'ballast-folder.c',
  'ballast-importer.c',
  'ballast-input.c',
  'ballast-json.c',
  'ballast-line-prefix.c',
  'ballast-margin.c',
  'ballast-margin-search.c',
  'ballast-protobuf.c',
  'ballast-span.c',
  'ballast-unreadable.c',
  'ballast-zip.c',
)

# Each name N stands for a `const BallastImporter ballast_importer_N`.
importer_names = []

subdir('apple')
subdir('android')
subdir('graph')
subdir('heap')
subdir('open')
subdir('review')
subdir('stacks')
subdir('symbols')

importer_list = ''
foreach name : importer_names
  importer_list += 'X (@0@) '.format(name)
endforeach
configure_file(
  output: 'ballast-importer-list.h',
  configuration: {'BALLAST_IMPORTERS(X)': importer_list},
)

importers_dep = declare_dependency(
  link_with: static_library('ballast-importers', importer_sources,
    dependencies: [archive_dep, model_dep, symbols_deps, yajl_dep, zstd_dep],
  ),
  dependencies: model_dep,
)
