project('balmer', 'cpp',
  version: '0.1.0',
  license: 'Apache-2.0',
  meson_version: '>=1.7',
  # Compiling each module as one unit is several times quicker, as its files share heavy headers.
  default_options: ['cpp_std=c++23', 'debug=false', 'optimization=2', 'warning_level=2',
    'b_ndebug=true', 'b_staticpic=false', 'unity=on', 'unity_size=64'])

fs = import('fs')
cpp = meson.get_compiler('cpp')
least_version = {'gcc': '16', 'clang': '22'}.get(cpp.get_id(), '0')
if cpp.version().version_compare('<' + least_version)
  error('Balmer needs GCC 16 or Clang 22, and this is @0@ @1@. Name another compiler in CXX.'.format(
    cpp.get_id(), cpp.version()))
endif
if not cpp.check_header('inplace_vector')
  error('Balmer needs the libstdc++ of GCC 16. Name its folder to Clang with --gcc-install-dir.')
endif

# The compiler's C++ library may be newer than the one that the system would load.
if get_option('static_runtime')
  runtime_link_args = ['-static-libstdc++']
else
  runtime = run_command(cpp.cmd_array(), '-print-file-name=libstdc++.so.6', check: true).stdout()
  runtime_folder = run_command('realpath', fs.parent(runtime.strip()), check: true).stdout().strip()
  is_own_runtime = fs.is_absolute(runtime) and not runtime_folder.startswith('/usr/lib')
  runtime_link_args = is_own_runtime ? ['-Wl,-rpath,' + runtime_folder] : []
endif
add_project_link_arguments(runtime_link_args, language: 'cpp')

march = '-march=' + get_option('cpu')
# Without errno and traps, square roots and selects compile to single instructions. Infinities and
# NaNs keep their meaning. By default g++ copies a spectrum in halves and packs pairs of floats,
# and the loads that follow stall. Its overflow warning misfires inside fmt, and that for
# uninitialised bytes inside std::variant.
add_project_arguments(march,
  cpp.get_supported_arguments('-fno-math-errno',
    '-fno-trapping-math', '-mmove-max=256', '-fno-tree-slp-vectorize',
    '-fvect-cost-model=dynamic', '--param=sra-max-scalarization-size-Ospeed=1024',
    '-Wno-stringop-overflow', '-Wno-maybe-uninitialized', '-Wno-missing-field-initializers',
    '-Wno-psabi'),
  '-DBALMER_VERSION="@0@"'.format(meson.project_version()),
  language: 'cpp')

headers = include_directories('include')

boost = dependency('boost', include_type: 'system')
program_options = dependency('boost', modules: ['program_options'], include_type: 'system')
embree = cpp.find_library('embree4', required: false)
if not embree.found()
  embree = cpp.find_library('embree3')
endif
fmt = dependency('fmt', include_type: 'system')
nlohmann_json = dependency('nlohmann_json', include_type: 'system')
openexr = dependency('OpenEXR', include_type: 'system')
tbb = dependency('tbb', include_type: 'system')
xsimd = dependency('xsimd', include_type: 'system')

# Each module declares NAME_module, a dependency on it and on all that it uses.
core_module = declare_dependency(include_directories: headers, dependencies: xsimd)
module_libraries = []
foreach module : ['spectrum', 'material', 'support', 'image', 'model', 'import', 'prepare',
    'accel', 'film', 'render', 'quick', 'study', 'fit', 'preview', 'cli', 'cli/processor']
  subdir('src' / module)
endforeach

balmer_library = static_library('balmer', link_whole: module_libraries, install: true)
balmer = declare_dependency(dependencies: [import_module, render_module, quick_module, measure_module, report_module])
balmer_program = executable('balmer', cli_sources, install: true, link_whole: processor_check,
  dependencies: [balmer, fit_module, preview_module, program_options, nlohmann_json])

subdir('packaging')
# Tests start the program themselves, which a cross build cannot.
if not meson.is_cross_build()
  subdir('tests')
endif
