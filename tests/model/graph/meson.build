random_graphs = files('graphs.c')

unit_tests += {
  'graph': files('test-graph.c'),
  'owners': files('test-owners.c') + random_graphs,
}
