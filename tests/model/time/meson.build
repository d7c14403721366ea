unit_tests += {'hitches': files('test-hitches.c')}
