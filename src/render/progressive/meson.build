progressive_library = static_library('balmer-progressive', 'progressive.cpp', 'standing_scene.cpp',
  # A part of the render module, which shares its private headers.
  include_directories: '..', dependencies: render_module)
progressive_module = declare_dependency(link_with: progressive_library, dependencies: render_module)
module_libraries += progressive_library
