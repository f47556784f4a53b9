suites += {'name': 'support', 'sources': files('support.cpp'), 'uses': support_module}
