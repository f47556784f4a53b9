suites += {'name': 'image',
  'sources': files('false_colour.cpp', 'files.cpp', 'tone_map.cpp'), 'uses': image_module}
