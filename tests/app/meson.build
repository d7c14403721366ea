subdir('cli')
subdir('window')
subdir('workspace')
