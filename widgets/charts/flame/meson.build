chart_sources += files('ballast-flame-layout.c')
