measure_dependencies = [study_module, meters_module]
measure_library = static_library('balmer-measure',
  'bands.cpp', 'csv.cpp', 'fieldwork.cpp', 'figures.cpp', 'glare.cpp', 'json.cpp', 'measure.cpp', 'summary.cpp',
  dependencies: [measure_dependencies, nlohmann_json])
measure_module = declare_dependency(link_with: measure_library, dependencies: measure_dependencies)
module_libraries += measure_library
