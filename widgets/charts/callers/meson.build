chart_sources += files('ballast-callers-chart.c')
