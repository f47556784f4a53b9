# Only SDL2's headers are used here. The library is loaded when a window is wanted.
sdl = dependency('sdl2', version: '>=2.0.22', required: get_option('preview'), include_type: 'system')
preview_dependencies = [progressive_module, quick_module, study_module]
preview_library = static_library('balmer-preview',
  'camera_text.cpp', 'canvas.cpp', 'darkroom.cpp', 'file_watch.cpp', 'live_view.cpp', 'orbit.cpp',
  'panels.cpp', 'preview.cpp', 'reloading.cpp', 'sketcher.cpp', 'subject.cpp',
  'tracing.cpp', 'viewer.cpp',
  sdl.found() ? 'sdl_window.cpp' : 'no_window.cpp',
  dependencies: [preview_dependencies, sdl.partial_dependency(compile_args: true, includes: true),
    dependency('dl'), dependency('threads'), dependency('stb', include_type: 'system')])
preview_module = declare_dependency(link_with: preview_library, dependencies: preview_dependencies)
module_libraries += preview_library
