suites += {'name': 'image', 'sources': files('files.cpp', 'tone_map.cpp'), 'uses': image_module}
