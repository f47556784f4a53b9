suites += {'name': 'manual', 'sources': files('examples.cpp', 'keys.cpp'), 'runs': balmer_program,
  'uses': declare_dependency(dependencies: support_module,
    compile_args: '-DBALMER_PROGRAM="@0@"'.format(balmer_program.full_path()))}
