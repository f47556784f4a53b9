suites += {'name': 'sampling', 'uses': core_module, 'optimization': '1',
  'sources': files('densities.cpp', 'sobol.cpp')}
