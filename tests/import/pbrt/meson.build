suites += {
  'name': 'pbrt',
  'sources': files('appearance.cpp', 'colour.cpp', 'errors.cpp', 'geometry.cpp', 'media.cpp',
    'pictures.cpp', 'surfaces.cpp'),
  'uses': import_module,
}
