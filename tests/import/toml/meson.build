suites += {'name': 'toml', 'uses': import_module,
  'sources': files('appearance.cpp', 'errors.cpp', 'finishes.cpp', 'geometry.cpp', 'media.cpp',
    'imports.cpp', 'keyframes.cpp', 'optics.cpp', 'overrides.cpp', 'sky.cpp')}
