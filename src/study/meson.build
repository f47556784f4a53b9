study_dependencies = [model_module, image_module]
study_library = static_library('balmer-study',
  'colour_rendering.cpp', 'colour_temperature.cpp', 'light_spectrum.cpp', 'metrics.cpp',
  'observers.cpp',
  dependencies: study_dependencies)
study_module = declare_dependency(link_with: study_library, dependencies: study_dependencies)
module_libraries += study_library

subdir('measure')
subdir('report')
