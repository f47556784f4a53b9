suites += {'name': 'mesh', 'sources': files('obj.cpp', 'ply.cpp'), 'uses': mesh_module}
