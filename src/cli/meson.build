cli_sources = files('arguments.cpp', 'commands.cpp', 'develop_command.cpp',
  'info_command.cpp', 'main.cpp', 'pass_options.cpp',
  'render_command.cpp', 'scene_info.cpp', 'spectrum_info.cpp',
  'luminaire_info.cpp', 'measure_command.cpp')
