image_library = static_library('balmer-image',
  'contours.cpp', 'develop.cpp', 'drawing.cpp', 'false_colour.cpp', 'luminance_map.cpp',
  'exr.cpp', 'exr_file.cpp', 'exr_writer.cpp', 'denoiser.cpp', 'layers.cpp', 'merge.cpp', 'relight.cpp',
  'image.cpp', 'netpbm.cpp', 'picture.cpp', 'radiance.cpp', 'stb.cpp', 'tone_map.cpp',
  dependencies: [support_module, openexr, tbb, dependency('dl'),
    dependency('libpng', include_type: 'system'),
    dependency('stb', include_type: 'system')])
image_module = declare_dependency(link_with: image_library, dependencies: support_module)
module_libraries += image_library
