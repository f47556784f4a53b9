suites += {'name': 'study', 'sources': files('interruptions.cpp', 'metrics.cpp', 'report.cpp'),
  'uses': report_module}
suites += {'name': 'measure', 'sources': files('sensors.cpp', 'validation.cpp'),
  'uses': [import_module, measure_module, nlohmann_json]}
