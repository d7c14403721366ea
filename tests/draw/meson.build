foreach name : ['colours', 'digest', 'extremes', 'layout', 'suspect-views', 'trend']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [support_dep, draw_dep]),
    env: test_env,
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endforeach

test('changes',
  executable('test-changes', 'test-changes.c', random_pairs, dependencies: [support_dep, draw_dep]),
  env: test_env,
  protocol: 'tap',
  suite: 'unit',
  timeout: 300,
)

test('draw-map',
  executable('test-draw-map', 'test-map.c', sample_spaces, dependencies: [support_dep, draw_dep]),
  env: test_env,
  protocol: 'tap',
  suite: 'unit',
  timeout: 300,
)
