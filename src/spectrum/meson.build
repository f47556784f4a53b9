spectrum_module = core_module
