chart_sources += files('ballast-treemap-layout.c')
