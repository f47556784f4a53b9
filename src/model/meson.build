model_module = declare_dependency(dependencies: [support_module, spectrum_module])
