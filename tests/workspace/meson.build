foreach name : ['arranging', 'members']
  test('workspace-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'folders.c', '../importers/scratch.c',
      dependencies: [support_dep, workspace_dep, archive_dep],
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endforeach
