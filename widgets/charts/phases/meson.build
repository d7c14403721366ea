chart_sources += files('ballast-phases-chart.c')
