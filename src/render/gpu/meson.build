nvcc = find_program('nvcc', required: get_option('cuda'))
clang = find_program('clang++-22', required: get_option('cuda').disable_auto_if(not nvcc.found()))
has_cuda = nvcc.found() and clang.found()

kernel_image = files('no_kernels.cpp')
if has_cuda
  kernel_image = custom_target('kernels', input: 'kernels.cu', output: 'kernel_image.cpp',
    depfile: 'kernels.d', console: true,
    command: [find_program('compile-kernels'), '@INPUT@', '@OUTPUT@', '@DEPFILE@',
      nvcc.full_path(), clang.full_path(), ' '.join(cpp.cmd_array()),
      cpp.alignment('xsimd::batch<float>', prefix: '#include <xsimd/xsimd.hpp>',
        args: '-march=' + get_option('cpu'), dependencies: xsimd).to_string(),
      get_option('gpus')])
endif
kernels_library = static_library('balmer-kernels', kernel_image, override_options: ['unity=off'])

# The GPU is a part of the render module, and shares its private headers.
gpu_headers = include_directories('.', '..')
gpu_library = static_library('balmer-gpu', 'card.cpp', 'device.cpp', 'mirror.cpp',
  'photon_shelves.cpp', 'stack_depth.cpp', 'tracer.cpp', 'wavefront.cpp',
  include_directories: gpu_headers, link_with: kernels_library,
  dependencies: [render_dependencies, dependency('dl')])
module_libraries += [gpu_library, kernels_library]
