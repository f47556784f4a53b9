mesh_module = model_module
