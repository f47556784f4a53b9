line_library = static_library('balmer-line', 'gzip_file.cpp', 'line.cpp', 'text.cpp',
  dependencies: [support_module, dependency('zlib', include_type: 'system')])
line_module = declare_dependency(link_with: line_library, dependencies: support_module)
module_libraries += line_library

checks_library = static_library('balmer-checks', 'checks.cpp', 'vol_file.cpp',
  dependencies: model_module)
checks_module = declare_dependency(link_with: checks_library, dependencies: model_module)
module_libraries += checks_library

foreach format : ['course', 'gltf', 'mesh', 'mitsuba', 'pbrt', 'photometry', 'radiance', 'spectra', 'toml']
  subdir(format)
endforeach

import_dependencies = [course_module, gltf_module, mesh_module, mitsuba_module, pbrt_module, radiance_module,
  toml_module]
import_library = static_library('balmer-import', 'import.cpp', dependencies: import_dependencies)
import_module = declare_dependency(link_with: import_library, dependencies: import_dependencies)
module_libraries += import_library
