daylight_library = static_library('balmer-daylight',
  'cie_sky.cpp', 'dome_table.cpp', 'open_air.cpp', 'sun_position.cpp',
  link_with: model_library, dependencies: model_dependencies)
