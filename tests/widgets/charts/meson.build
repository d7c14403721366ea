unit_tests += {
  'changes': files('test-changes.c') + random_pairs,
  'colours': files('test-colours.c'),
  'diagram': files('test-diagram.c') + random_graphs,
  'extremes': files('test-extremes.c'),
  'gestures': files('test-gestures.c'),
  'layout': files('test-layout.c'),
  'draw-map': files('test-map.c') + sample_spaces,
  'draw-runs': files('test-runs.c'),
  'suspect-views': files('test-suspect-views.c'),
  'time-order': files('test-time-order.c'),
  'timeline': files('test-timeline.c'),
  'trend': files('test-trend.c'),
}
