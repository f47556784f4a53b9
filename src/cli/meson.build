cli_sources = files('arguments.cpp', 'commands.cpp', 'develop_command.cpp',
  'delivery.cpp', 'film_options.cpp', 'picture_info.cpp', 'picture_options.cpp', 'relighting.cpp',
  'info_command.cpp', 'main.cpp', 'pass_options.cpp',
  'render_command.cpp', 'scene_info.cpp', 'spectrum_info.cpp',
  'frame_job.cpp', 'frames.cpp', 'metering.cpp', 'merge_command.cpp', 'picture_pieces.cpp', 'render_request.cpp',
  'safekeeping.cpp', 'signals.cpp', 'study_outputs.cpp', 'study_parts.cpp',
  'farm_command.cpp', 'farm_plan.cpp', 'farm_slurm.cpp', 'farm_work.cpp', 'receipt.cpp',
  'integrator_options.cpp', 'quick_job.cpp', 'summary.cpp',
  'luminaire_info.cpp', 'measure_command.cpp')
