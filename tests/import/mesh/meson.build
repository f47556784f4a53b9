suites += {'name': 'mesh', 'sources': files('colours.cpp', 'obj.cpp', 'ply.cpp'), 'uses': mesh_module}
