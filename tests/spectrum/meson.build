suites += {'name': 'spectrum', 'sources': files('spectrum.cpp'), 'uses': core_module}
suites += {'name': 'plain-spectrum', 'sources': files('spectrum.cpp'),
  'uses': declare_dependency(compile_args: '-DBALMER_PLAIN_SPECTRUM', dependencies: core_module)}
