test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_DEBUG': 'fatal-criticals',
  'GIO_USE_VFS': 'local',
  'LANGUAGE': 'C',
})

support_dep = declare_dependency(
  link_with: static_library('ballast-test-support',
    files('support/ballast-plain.c', 'support/ballast-test.c'),
    dependencies: importers_dep,
  ),
  dependencies: importers_dep,
)

# Name to sources: GLib test programs that need no display.
unit_tests = {}

subdir('model')
subdir('importers')
subdir('draw')
subdir('workspace')
subdir('cli')
subdir('collector')
subdir('bench')
subdir('corpus')
subdir('fuzz')
subdir('gui')
subdir('languages')
subdir('layers')

foreach name, sources : unit_tests
  test(name, executable('test-' + name, sources, dependencies: support_dep),
    env: test_env,
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endforeach
