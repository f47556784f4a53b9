suites += {'name': 'passes', 'uses': balmer,
  'sources': files('../statistical/rendering.cpp', '../transport/estimate.cpp', 'layered.cpp',
    'light.cpp', 'mattes.cpp', 'surfaces.cpp')}
