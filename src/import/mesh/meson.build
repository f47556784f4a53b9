mesh_library = static_library('balmer-mesh',
  'assembly.cpp', 'byte_stream.cpp', 'material_library.cpp', 'mesh.cpp', 'mtl.cpp',
  'normals.cpp', 'obj.cpp', 'ply.cpp', 'ply_header.cpp', 'polygons.cpp',
  dependencies: [checks_module, line_module, tbb])
mesh_module = declare_dependency(link_with: mesh_library, dependencies: [checks_module, line_module])
module_libraries += mesh_library
