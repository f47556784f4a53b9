accel_dependencies = [material_module, embree, tbb]
accel_library = static_library('balmer-accel', 'accelerator.cpp', 'revolved_geometry.cpp',
  'surface_scan.cpp',
  dependencies: accel_dependencies)
accel_module = declare_dependency(link_with: accel_library, dependencies: accel_dependencies)
module_libraries += accel_library
