render_dependencies = [accel_module, film_module]
render_library = static_library('balmer-render', 'enclosures.cpp', 'frame_tracer.cpp',
  'geometry_passes.cpp', 'shadow_catcher.cpp', 'tile_passes.cpp',
  'guide_fitter.cpp', 'light_pass.cpp', 'light_tracer.cpp', 'path_tracer.cpp', 'photon_store.cpp',
  'identity.cpp', 'round_keeper.cpp', 'state_file.cpp',
  'rehearsal.cpp', 'render.cpp', 'schedule.cpp', 'tile_effort.cpp', 'tile_tracer.cpp',
  dependencies: [render_dependencies, nlohmann_json, dependency('zlib', include_type: 'system')])
render_module = declare_dependency(link_with: render_library, dependencies: render_dependencies)
module_libraries += render_library

subdir('meters')
subdir('progressive')
