suites += {'name': 'layering', 'sources': files('layering.cpp'), 'uses': []}
