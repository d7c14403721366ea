foreach name : ['commands', 'diff', 'export', 'export-data', 'leak-hunt', 'limits', 'pitfalls',
               'phones', 'privacy', 'report']
  test('cli-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'cli-run.c', '../importers/encodings.c',
      include_directories: top_include,
      dependencies: [archive_dep, gio_dep, json_dep, zstd_dep, draw_deps],
    ),
    depends: ballast_cli_exe,
    env: test_env,
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endforeach

test('formats-table', find_program('../../build-aux/formats-table.py'),
  args: ['--check', ballast_cli_exe],
  env: test_env,
  suite: 'unit',
)
