albedo_table_maker = executable('albedo-tables', '../../tools/tables/albedo.cpp',
  dependencies: core_module, override_options: ['optimization=2'])
albedo_tables = custom_target('albedo-tables', output: 'albedo_tables.cpp',
  command: albedo_table_maker, capture: true)

material_library = static_library('balmer-material', albedo_tables, dependencies: core_module,
  cpp_args: cpp.get_supported_arguments('-Wno-missing-braces'))
material_module = declare_dependency(link_with: material_library, dependencies: spectrum_module)
module_libraries += material_library
