suites += {'name': 'fit',
  'sources': files('command.cpp', 'derivatives.cpp', 'documents.cpp', 'pictures.cpp', 'targets.cpp'),
  'runs': balmer_program,
  'uses': declare_dependency(dependencies: fit_module,
    compile_args: '-DBALMER_PROGRAM="@0@"'.format(balmer_program.full_path()))}
