suites += {'name': 'image',
  'sources': files('false_colour.cpp', 'files.cpp', 'layers.cpp', 'tone_map.cpp'), 'uses': image_module}
