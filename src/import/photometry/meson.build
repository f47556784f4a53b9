photometry_dependencies = [model_module, line_module]
photometry_library = static_library('balmer-photometry',
  'eulumdat.cpp', 'ies.cpp', 'photometry.cpp', 'sheet.cpp', 'tables.cpp',
  dependencies: photometry_dependencies)
photometry_module = declare_dependency(link_with: photometry_library,
  dependencies: photometry_dependencies)
module_libraries += photometry_library
