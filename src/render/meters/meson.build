meters_library = static_library('balmer-meters',
  'aim_map.cpp', 'head_pass.cpp', 'head_tracer.cpp', 'meter_bench.cpp', 'meter_rounds.cpp',
  'meter_tracer.cpp', 'meter_tree.cpp', 'opening_search.cpp', 'photon_pass.cpp', 'tally.cpp',
  'view_scan.cpp',
  # Meters are a part of the render module, and share its private headers.
  include_directories: '..', dependencies: render_module)
meters_module = declare_dependency(link_with: meters_library, dependencies: render_module)
module_libraries += meters_library
