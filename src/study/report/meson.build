report_library = static_library('balmer-report',
  'charts.cpp', 'field.cpp', 'html.cpp', 'inputs.cpp', 'luminaires.cpp', 'outline.cpp', 'plan.cpp',
  'raster.cpp', 'readings.cpp', 'report.cpp', 'sensors.cpp', 'sheet.cpp',
  dependencies: [study_module, dependency('libpng', include_type: 'system')],
  override_options: ['optimization=1'])
report_module = declare_dependency(link_with: report_library, dependencies: study_module)
module_libraries += report_library
