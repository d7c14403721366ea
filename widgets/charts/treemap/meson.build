chart_sources += files('ballast-treemap-chart.c')
