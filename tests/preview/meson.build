suites += {'name': 'preview', 'runs': balmer_program, 'optimization': 'g',
  'sources': files('camera.cpp', 'progressive.cpp', 'refusals.cpp') +
    (sdl.found() ? files('window.cpp') : []),
  'uses': declare_dependency(dependencies: [balmer, preview_module],
    compile_args: ['-DBALMER_PROGRAM="@0@"'.format(balmer_program.full_path()),
      '-DBALMER_HAS_WINDOW=@0@'.format(sdl.found())])}
