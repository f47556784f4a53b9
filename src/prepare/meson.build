prepare_dependencies = [model_module, image_module, material_module, tbb]
prepare_library = static_library('balmer-prepare',
  'area_lights.cpp', 'bitmap_store.cpp', 'camera_builder.cpp', 'camera_tags.cpp', 'fluorescence.cpp',
  'light_builder.cpp',
  'label_builder.cpp', 'light_tree_builder.cpp',
  'luminaire_design.cpp', 'luminaire_lights.cpp', 'material_builder.cpp', 'medium_builder.cpp', 'motion_keys.cpp',
  'object_builder.cpp', 'prepared_scene.cpp', 'shape_builder.cpp', 'sky_survey.cpp',
  'spectrum_store.cpp', 'swelling.cpp', 'targets.cpp', 'texture_builder.cpp',
  'wavelength_bins.cpp',
  'dome_builder.cpp', 'camera_view.cpp',
  dependencies: prepare_dependencies)
prepare_module = declare_dependency(link_with: prepare_library, dependencies: prepare_dependencies)
module_libraries += prepare_library
