pbrt_module = model_module
