fit_sources = files('cie.cpp', 'rgb_fit.cpp')

# The RGB table is megabytes of figures that follow from the CIE's, so it is made, not committed.
rgb_table_maker = executable('rgb-table', fit_sources, '../../tools/tables/rgb_table.cpp',
  dependencies: core_module, override_options: ['optimization=3'])
rgb_table = custom_target('rgb-table', output: 'rgb_table.cpp',
  command: [rgb_table_maker, '@OUTPUT@'])

spectrum_library = static_library('balmer-spectrum', fit_sources, rgb_table,
  dependencies: core_module)
spectrum_module = declare_dependency(link_with: spectrum_library, dependencies: core_module)
module_libraries += spectrum_library
