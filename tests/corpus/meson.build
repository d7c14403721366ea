foreach folder : ['corpus', 'cases/everyday', 'cases/phones', 'cases/tools']
  test(folder.replace('/', '-'), find_program('run_corpus.py'),
    args: [ballast_cli_exe, folder],
    env: test_env,
    suite: 'corpus',
    timeout: 600,
  )
endforeach

test('one-recording', find_program('one_recording.py'),
  args: ballast_cli_exe,
  env: test_env,
  suite: 'corpus',
  timeout: 120,
)
