suites += {'name': 'support', 'sources': files('cpu_quota.cpp', 'files.cpp', 'messages.cpp'),
  'uses': support_module}
