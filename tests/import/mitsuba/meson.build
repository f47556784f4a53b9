suites += {
  'name': 'mitsuba',
  'sources': files('document.cpp', 'geometry.cpp', 'pictures.cpp', 'view_warnings.cpp'),
  'uses': [balmer, dependency('zlib', include_type: 'system')],
}
