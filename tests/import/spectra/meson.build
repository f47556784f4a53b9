suites += {'name': 'spectrum-files', 'sources': files('spectrum_files.cpp'), 'uses': import_module}
