suites += {'name': 'transport', 'uses': balmer,
  'sources': files('../statistical/rendering.cpp', 'cameras.cpp', 'caustics.cpp', 'estimate.cpp',
    'light_paths.cpp', 'luminaires.cpp', 'media.cpp', 'optics.cpp', 'solids.cpp',
    'tracing.cpp')}
