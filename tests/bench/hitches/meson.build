if host_machine.system() != 'linux'
  subdir_done()
endif

benchmark('hitches', find_program('hitch_rates.py'),
  args: [
    ballast_cli_exe,
    executable('regatta', 'regatta.c',
      c_args: '-fno-omit-frame-pointer',
      dependencies: dependency('threads'),
      override_options: ['optimization=0', 'b_sanitize=none'],
    ),
  ],
  timeout: 3600,
  verbose: true,
)
