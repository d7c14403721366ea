subdir('charts')
subdir('export')
