suites += {'name': 'study', 'sources': files('metrics.cpp', 'report.cpp'),
  'uses': report_module}
suites += {'name': 'measure', 'sources': files('interruptions.cpp', 'sensors.cpp', 'validation.cpp'),
  'uses': [import_module, measure_module, nlohmann_json]}
