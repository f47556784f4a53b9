spectra_dependencies = [model_module, line_module]
spectra_library = static_library('balmer-spectra',
  'cells.cpp', 'headings.cpp', 'refractiveindex.cpp', 'spectrum_file.cpp', 'text_table.cpp',
  'tm27.cpp',
  dependencies: [spectra_dependencies, dependency('pugixml', include_type: 'system'),
    dependency('yaml-cpp', include_type: 'system')],
  override_options: ['optimization=1'])
spectra_module = declare_dependency(link_with: spectra_library, dependencies: spectra_dependencies)
module_libraries += spectra_library
