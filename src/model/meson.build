model_dependencies = [support_module, spectrum_module]
model_library = static_library('balmer-model',
  'emitted_power.cpp', 'extent.cpp', 'film.cpp', 'medium.cpp', 'placing.cpp', 'staging.cpp',
  'luminaire.cpp', 'material.cpp', 'animation.cpp', 'motion.cpp', 'named_spectra.cpp', 'rgb_space.cpp',
  'spectrum.cpp', 'type_names.cpp', 'white_balance.cpp',
  dependencies: model_dependencies)
subdir('daylight')
model_module = declare_dependency(link_with: [model_library, daylight_library],
  dependencies: model_dependencies)
module_libraries += [model_library, daylight_library]
