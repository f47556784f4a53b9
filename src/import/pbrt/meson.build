pbrt_dependencies = [checks_module, mesh_module, tbb]
pbrt_library = static_library('balmer-pbrt',
  'colour_spaces.cpp', 'context.cpp', 'curves.cpp', 'lights.cpp', 'materials.cpp', 'media.cpp',
  'options.cpp', 'patches.cpp', 'reader.cpp', 'shapes.cpp', 'spectra.cpp', 'statement.cpp',
  'subdivision.cpp', 'textures.cpp', 'tokens.cpp', 'transforms.cpp', 'world.cpp',
  dependencies: pbrt_dependencies)
pbrt_module = declare_dependency(link_with: pbrt_library, dependencies: pbrt_dependencies)
module_libraries += pbrt_library
