fuzz_sources = files('fuzz-capture.c', 'fuzz-targets.c')

unit_tests += {'fuzz-cases': files('test-cases.c') + fuzz_sources}

# Compiled in every build, so that the compiler and clang-tidy check it.
fuzzer_lib = static_library('fuzzer-hooks', 'fuzzer.c', 'mutator.c', dependencies: workspace_dep)

if get_option('fuzzer')
  # libFuzzer refuses a program without coverage, even to replay, and the libraries may have none.
  executable('fuzzer', fuzz_sources, '../support/tracks.c',
    c_args: '-fsanitize=fuzzer-no-link',
    dependencies: [workspace_dep, draw_dep],
    link_whole: fuzzer_lib,
    link_args: '-fsanitize=fuzzer',
  )
endif
