# What `meson install` adds to the program and the library. Files tagged 'devel' are for compiling
# against the library.

data_folder = get_option('datadir') / 'balmer'
doc_folder = get_option('datadir') / 'doc/balmer'
install_subdir('../scenes', install_dir: data_folder, install_tag: 'runtime')
install_subdir('../examples', install_dir: data_folder, install_tag: 'devel')
install_subdir('../docs', install_dir: doc_folder, install_tag: 'doc')
install_data('../README.md', '../CHANGELOG.md', '../LICENSE', install_dir: doc_folder,
  install_tag: 'doc')
# For the manual's links.
foreach folder, tag : {'scenes': 'doc', 'examples': 'devel'}
  install_symlink(folder, pointing_to: '../../balmer' / folder, install_dir: doc_folder,
    install_tag: tag)
endforeach

# These are made by running the program.
if not meson.is_cross_build()
  tools = meson.project_source_root() / 'tools'
  custom_target('command-help', input: balmer_program,
    output: ['balmer.1', 'balmer.bash', '_balmer', 'balmer.fish'],
    command: [find_program('python3'), '-B', '-m', 'command_help', '@INPUT@', '@OUTPUT@'],
    env: {'PYTHONPATH': tools},
    depend_files: [tools / 'command_help/__main__.py', tools / 'command_help/completion.py',
      tools / 'command_help/man_page.py', tools / 'command_help/reading.py'],
    install: true, install_tag: ['man', 'runtime', 'runtime', 'runtime'],
    install_dir: [get_option('mandir') / 'man1',
      get_option('datadir') / 'bash-completion/completions',
      get_option('datadir') / 'zsh/site-functions',
      get_option('datadir') / 'fish/vendor_completions.d'])
endif

# "native" would mean something else on another machine that shares the prefix.
cpu_flags = [march]
if get_option('cpu') == 'native'
  cpu_flags = []
  foreach extension : used_extensions
    cpu_flags += '-m' + extension
  endforeach
endif

install_subdir('../include/balmer', install_dir: get_option('includedir'), install_tag: 'devel')
configure_file(input: 'installed_layout.hpp.in', output: 'installed_layout.hpp',
  configuration: {
    'pack_width': cpp.compute_int('balmer::simd::pack_width',
      prefix: '#include "balmer/spectrum/spectrum.hpp"', guess: 4,
      args: [march, '-std=c++23'], dependencies: core_module),
  },
  install_dir: get_option('includedir') / 'balmer/spectrum', install_tag: 'devel')

# Left to work these out, Meson would link SDL2, which is only loaded on demand.
import('pkgconfig').generate(name: 'Balmer', filebase: 'balmer',
  description: 'A spectral path tracer',
  requires: ['fmt', 'libpng', 'nlopt', 'OpenEXR', 'pugixml', 'stb', 'tbb', 'tomlplusplus', 'xsimd',
    'yaml-cpp', 'zlib'],
  libraries: ['-L${libdir}', '-lbalmer', embree, '-lmurmurhash', '-pthread', runtime_link_args],
  extra_cflags: ['-std=c++23', cpu_flags])
