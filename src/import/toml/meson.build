toml_module = model_module
