suites += {'name': 'model',
  'sources': files('motion.cpp', 'named_spectra.cpp', 'rgb.cpp', 'spectrum.cpp'),
  'uses': model_module}
