suites += {'name': 'study', 'sources': files('metrics.cpp'), 'uses': study_module}
