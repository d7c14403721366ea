unit_tests += {
  'simpleperf-report': files('test-simpleperf-report.c'),
  'simpleperf-stacks': files('report-writer.c', 'test-simpleperf-stacks.c'),
  'simpleperf-trace': files('perf-writer.c', 'test-simpleperf-trace.c'),
}

test('perf-data',
  executable('test-perf-data', 'perf-writer.c', 'test-perf-data.c', '../encodings.c',
    dependencies: [archive_dep, support_dep, zstd_dep],
  ),
  env: test_env,
  protocol: 'tap',
  suite: 'unit',
  timeout: 300,
)
unit_tests += {'android-memory': files('test-android-memory.c')}
unit_tests += {'simpleperf-samples': files('test-simpleperf-samples.c')}
