suites += {'name': 'radiance', 'sources': files('errors.cpp', 'geometry.cpp', 'light.cpp'),
  'uses': [radiance_module, measure_module]}
