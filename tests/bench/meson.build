benchmark('speed', find_program('benchmark.py'),
  args: ballast_cli_exe,
  # Meson's default fills every allocation, which costs time and touches every page.
  env: {'MALLOC_PERTURB_': '0'},
  timeout: 7200,
  verbose: true,
)

subdir('hitches')
subdir('window')
