doctest = dependency('doctest', include_type: 'system')
test_main = static_library('test-main', 'main.cpp', dependencies: doctest,
  build_by_default: false, override_options: ['optimization=0'])
test_support = declare_dependency(link_with: test_main, dependencies: doctest,
  include_directories: '.',
  compile_args: ['-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS',
    '-DBALMER_SOURCE_DIR="@0@"'.format(meson.project_source_root())])

# Each folder adds {'name', 'sources', 'uses'}. Most tests spend longer compiling than running, so
# only those that set 'optimization' are optimised.
suites = []
foreach folder : ['layering', 'spectrum', 'sampling', 'material', 'support', 'image', 'model',
    'import/gltf', 'import/mesh', 'import/mitsuba', 'import/pbrt', 'import/photometry',
    'import/radiance', 'import/spectra', 'import/toml', 'statistical', 'transport', 'passes', 'quick',
    'study', 'fit', 'preview', 'cli', 'manual', 'robustness']
  subdir(folder)
endforeach

foreach suite : suites
  program = executable('test-' + suite['name'], suite['sources'], build_by_default: false,
    dependencies: [test_support, suite['uses']],
    override_options: ['optimization=' + suite.get('optimization', '0')])
  test(suite['name'], program, depends: suite.get('runs', []), timeout: 600)
endforeach
