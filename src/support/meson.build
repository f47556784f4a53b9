support_dependencies = [core_module, boost, fmt]
support_library = static_library('balmer-support',
  'cpu_quota.cpp', 'error.cpp', 'files.cpp', 'progress.cpp', 'words.cpp',
  dependencies: support_dependencies)
support_module = declare_dependency(link_with: support_library, dependencies: support_dependencies)
module_libraries += support_library
