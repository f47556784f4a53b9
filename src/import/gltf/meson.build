gltf_dependencies = [checks_module, line_module]
gltf_library = static_library('balmer-gltf',
  'accessor.cpp', 'animation.cpp', 'document.cpp', 'hierarchy.cpp', 'json.cpp', 'keyframes.cpp',
  'materials.cpp', 'primitive.cpp', 'reader.cpp', 'textures.cpp', 'viewing.cpp',
  dependencies: [gltf_dependencies, nlohmann_json])
gltf_module = declare_dependency(link_with: gltf_library, dependencies: gltf_dependencies)
module_libraries += gltf_library
