quick_dependencies = [accel_module, prepare_module]
quick_library = static_library('balmer-quick', 'clusters.cpp', 'colour_sample.cpp',
  'drawing.cpp', 'finish.cpp', 'headlight.cpp',
  'phong_shader.cpp', 'quick_look.cpp', 'raster.cpp', 'screen.cpp', 'spectral_shader.cpp',
  'whitted.cpp', 'z_buffer.cpp',
  dependencies: quick_dependencies)
quick_module = declare_dependency(link_with: quick_library, dependencies: quick_dependencies)
module_libraries += quick_library
