suites += {'name': 'model',
  'sources': files('daylight.cpp', 'motion.cpp', 'named_spectra.cpp', 'rgb.cpp', 'spectrum.cpp'),
  'uses': model_module}
