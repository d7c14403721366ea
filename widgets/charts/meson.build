chart_sources = files('ballast-charts.c')

subdir('paint')
subdir('map')
subdir('owners')
subdir('trend')
