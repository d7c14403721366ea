chart_sources = []

subdir('paint')
subdir('map')
subdir('owners')
subdir('trend')
