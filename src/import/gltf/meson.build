gltf_library = static_library('balmer-gltf',
  'accessor.cpp', 'animation.cpp', 'document.cpp', 'hierarchy.cpp', 'json.cpp', 'keyframes.cpp',
  'materials.cpp', 'primitive.cpp', 'reader.cpp', 'textures.cpp', 'viewing.cpp',
  dependencies: [model_module, nlohmann_json])
gltf_module = declare_dependency(link_with: gltf_library, dependencies: model_module)
module_libraries += gltf_library
