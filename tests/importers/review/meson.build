foreach name : ['review-files', 'review-bundles', 'review-keeping']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'reviews.c',
      dependencies: [support_dep, archive_dep],
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endforeach
