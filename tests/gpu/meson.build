stand_in_driver = []
if has_cuda
  stand_in_driver = shared_library('cuda', 'stand_in_driver.cpp', soversion: '1', build_by_default: false,
    include_directories: gpu_headers, dependencies: [core_module, dependency('dl')],
    override_options: ['optimization=1', 'unity=off'])
endif

suites += {'name': 'gpu', 'sources': files('devices.cpp'), 'runs': [balmer_program, stand_in_driver],
  'uses': declare_dependency(dependencies: [image_module, spectrum_module, nlohmann_json],
    compile_args: ['-DBALMER_PROGRAM="@0@"'.format(balmer_program.full_path()),
      '-DSTAND_IN_FOLDER="@0@"'.format(meson.current_build_dir()),
      '-DHAS_KERNELS=@0@'.format(has_cuda.to_int())])}
