suites += {'name': 'photometry', 'uses': import_module,
  'sources': files('formats.cpp', 'scene_keys.cpp')}
