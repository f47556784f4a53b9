daylight_library = static_library('balmer-daylight',
  'atmosphere.cpp', 'cie_sky.cpp', 'dome_table.cpp', 'open_air.cpp', 'perez_sky.cpp',
  'physical_sky.cpp', 'scattering.cpp', 'sun_position.cpp',
  link_with: model_library, dependencies: model_dependencies)
