film_dependencies = [prepare_module]
film_library = static_library('balmer-film', 'film.cpp', 'noise.cpp',
  dependencies: film_dependencies)
film_module = declare_dependency(link_with: film_library, dependencies: film_dependencies)
module_libraries += film_library
