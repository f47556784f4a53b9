film_dependencies = [prepare_module, cpp.find_library('murmurhash')]
film_library = static_library('balmer-film', 'band_table.cpp', 'cryptomatte.cpp', 'film.cpp',
  'lamp_spectra.cpp', 'light_sums.cpp', 'noise.cpp', 'surface_sums.cpp',
  dependencies: [film_dependencies, nlohmann_json])
film_module = declare_dependency(link_with: film_library, dependencies: film_dependencies)
module_libraries += film_library
