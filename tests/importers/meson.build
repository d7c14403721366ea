subdir('apple')
subdir('android')
subdir('graph')
subdir('heap')
subdir('review')
subdir('stacks')
subdir('symbols')

unit_tests += {'json': files('test-json.c'), 'polled-reports': files('test-polled-reports.c')}
if host_machine.system() == 'linux'
  unit_tests += {'memory-guard': files('test-memory-guard.c')}
endif

# These write files and zstd, which the other tests have no need of.
foreach name : ['detection', 'input', 'margin', 'shared-checks']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'encodings.c', 'scratch.c',
      dependencies: [archive_dep, support_dep, zstd_dep],
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endforeach
