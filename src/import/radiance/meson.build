radiance_dependencies = [mesh_module, model_module]
radiance_library = static_library('balmer-radiance',
  'commands.cpp', 'distribution.cpp', 'genbox.cpp', 'gensky.cpp', 'library.cpp', 'luminaires.cpp',
  'materials.cpp', 'modifiers.cpp', 'outline.cpp', 'reader.cpp', 'script.cpp', 'skies.cpp',
  'surfaces.cpp', 'view.cpp', 'words.cpp', 'xform.cpp',
  dependencies: radiance_dependencies)
radiance_module = declare_dependency(link_with: radiance_library, dependencies: radiance_dependencies)
module_libraries += radiance_library
