# Engines build with stricter warnings than Ballast does.
strict = cc.get_supported_arguments('-Wpedantic', '-Wconversion', '-Wsign-conversion')

collectors = {
  'c': executable('collector-c', 'collector.c',
    include_directories: top_include,
    c_args: strict,
    override_options: ['c_std=c99'],
  ),
}

if add_languages('cpp', required: false, native: false)
  collectors += {
    'cpp': executable('collector-cpp',
      import('fs').copyfile('collector.c', 'collector.cpp'),
      include_directories: top_include,
      cpp_args: [strict, '-Wold-style-cast'],
      override_options: ['cpp_std=c++11'],
    ),
  }
endif

test_collector = executable('test-collector', 'test-collector.c',
  dependencies: support_dep,
)

foreach language, collector : collectors
  test('collector-' + language, test_collector,
    args: collector,
    env: test_env,
    protocol: 'tap',
    suite: 'unit',
  )
endforeach
