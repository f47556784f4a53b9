suites += {'name': 'robustness', 'uses': balmer,
  'sources': files('../statistical/rendering.cpp', '../transport/estimate.cpp', 'damage.cpp',
    'extremes.cpp', 'glance.cpp', 'limits.cpp', 'placement.cpp', 'quick_looks.cpp', 'saved.cpp',
    'traps.cpp')}
