suites += {'name': 'study', 'sources': files('metrics.cpp', 'report.cpp'),
  'uses': report_module}
