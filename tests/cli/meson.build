suites += {'name': 'cli', 'sources': files('checkpoints.cpp', 'cli.cpp', 'frames.cpp', 'long_studies.cpp', 'merging.cpp',
    'pictures.cpp', 'quick_looks.cpp', 'relighting.cpp'), 'runs': balmer_program,
  'uses': declare_dependency(dependencies: [image_module, spectrum_module, nlohmann_json],
    compile_args: '-DBALMER_PROGRAM="@0@"'.format(balmer_program.full_path()))}
suites += suites[-1] + {'name': 'farm', 'sources': files('farm.cpp', 'summaries.cpp')}
