mitsuba_dependencies = [checks_module, image_module, mesh_module]
mitsuba_library = static_library('balmer-mitsuba',
  'bsdfs.cpp', 'context.cpp', 'document.cpp', 'emitters.cpp', 'media.cpp',
  'mesh_files.cpp', 'plugin.cpp', 'reader.cpp', 'sensor.cpp', 'shapes.cpp', 'textures.cpp',
  'first_sight.cpp', 'serialized.cpp', 'values.cpp', 'view_warnings.cpp',
  dependencies: [mitsuba_dependencies, dependency('pugixml', include_type: 'system'),
    dependency('zlib', include_type: 'system')],
  override_options: ['optimization=1'])
mitsuba_module = declare_dependency(link_with: mitsuba_library, dependencies: mitsuba_dependencies)
module_libraries += mitsuba_library
