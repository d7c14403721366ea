subdir('compare')
subdir('graph')
subdir('insights')
subdir('map')
subdir('owners')
subdir('series')

foreach name : ['details', 'figures', 'interpreter', 'names', 'object-trees', 'strings', 'totals', 'view']
  unit_tests += {name: files('test-@0@.c'.format(name))}
endforeach
