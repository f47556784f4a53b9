suites += {'name': 'support', 'sources': files('cpu_quota.cpp', 'support.cpp'),
  'uses': support_module}
