suites += {
  'name': 'pbrt',
  'sources': files('appearance.cpp', 'errors.cpp', 'geometry.cpp'),
  'uses': pbrt_module,
}
