window_sources = files('ballast-application.c')

subdir('document')
subdir('panes')
subdir('review')
subdir('shell')
