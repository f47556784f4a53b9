# Tracing shares the private headers of the render module. It is slow to compile, so it is a unit of
# its own.
render_internals = include_directories('../render')
replay_library = static_library('balmer-replay', 'replay.cpp',
  include_directories: render_internals, dependencies: render_module)

fit_dependencies = [import_module, measure_module]
fit_library = static_library('balmer-fit',
  'cell_tracer.cpp', 'cells.cpp', 'derivative_picture.cpp', 'goals.cpp', 'meter_replay.cpp',
  'minimise.cpp', 'picture_fit.cpp', 'picture_model.cpp', 'power.cpp', 'problem.cpp',
  'reflectance_change.cpp', 'sensor_fit.cpp', 'sensor_model.cpp', 'sensor_step.cpp', 'target.cpp',
  include_directories: render_internals, link_with: replay_library,
  dependencies: [fit_dependencies, dependency('nlopt', include_type: 'system')])
fit_module = declare_dependency(link_with: fit_library, dependencies: fit_dependencies)
module_libraries += [replay_library, fit_library]
