unit_tests += {'folded': files('test-folded.c')}
unit_tests += {'pprof': files('test-pprof.c')}
unit_tests += {'speedscope': files('test-speedscope.c')}
unit_tests += {'cpuprofile': files('test-cpuprofile.c')}
unit_tests += {'gecko': files('test-gecko.c')}
unit_tests += {'perf-text': files('test-perf-text.c')}
unit_tests += {'recording-times': files('test-recording-times.c')}

if host_machine.system() == 'linux'
  test('live-perf', find_program('live_perf.py'),
    args: [
      ballast_cli_exe,
      executable('kart', 'kart.c',
        c_args: '-fno-omit-frame-pointer',
        dependencies: dependency('threads'),
        override_options: ['optimization=0', 'b_sanitize=none'],
      ),
    ],
    env: test_env,
    suite: 'unit',
    timeout: 120,
  )
endif
