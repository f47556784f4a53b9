render_dependencies = [accel_module, film_module]
render_library = static_library('balmer-render', 'render.cpp', 'tile_tracer.cpp',
  dependencies: render_dependencies)
render_module = declare_dependency(link_with: render_library, dependencies: render_dependencies)
module_libraries += render_library
