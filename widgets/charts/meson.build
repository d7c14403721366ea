chart_sources = files('ballast-charts.c')

subdir('paint')
subdir('tiles')
subdir('treemap')
subdir('flame')
subdir('map')
subdir('owners')
subdir('trend')
