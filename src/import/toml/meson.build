toml_dependencies = [checks_module, mesh_module, photometry_module, spectra_module]
toml_library = static_library('balmer-toml',
  'camera.cpp', 'density.cpp', 'document.cpp', 'fields.cpp', 'film.cpp', 'finishes.cpp',
  'keyframes.cpp', 'lens.cpp', 'light_text.cpp', 'lights.cpp', 'luminaires.cpp',
  'materials.cpp', 'media.cpp', 'meshes.cpp', 'objects.cpp', 'overrides.cpp', 'placement.cpp',
  'prism.cpp', 'scene_file.cpp', 'shapes.cpp', 'spectra.cpp', 'spectrum_files.cpp',
  'textures.cpp', 'value.cpp',
  'rewriting.cpp', 'scene_document.cpp',
  'sensor_points.cpp', 'sensors.cpp',
  'fittings.cpp', 'imports.cpp', 'selection.cpp', 'sky.cpp', 'sun.cpp',
  dependencies: [toml_dependencies, dependency('tomlplusplus', include_type: 'system')],
  # The time goes into toml++'s own library, so optimising harder would only slow the build.
  override_options: ['optimization=1'])
toml_module = declare_dependency(link_with: toml_library, dependencies: toml_dependencies)
module_libraries += toml_library
