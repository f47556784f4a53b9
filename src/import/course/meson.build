course_dependencies = [checks_module, line_module]
course_library = static_library('balmer-course', 'physical.cpp', 'reader.cpp', 'winding.cpp',
  dependencies: course_dependencies)
course_module = declare_dependency(link_with: course_library, dependencies: course_dependencies)
module_libraries += course_library
