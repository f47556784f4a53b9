# The extensions of x86-64 that a compiler may use in this code, and those of them that `cpu` allows.
extensions = ['sse3', 'ssse3', 'sse4.1', 'sse4.2', 'sse4a', 'popcnt', 'avx', 'avx2', 'bmi', 'bmi2',
  'f16c', 'fma', 'fma4', 'xop', 'lzcnt', 'movbe', 'gfni', 'avxvnni', 'avx512f', 'avx512bw',
  'avx512cd', 'avx512dq', 'avx512vl', 'avx512vbmi', 'avx512vbmi2', 'avx512vnni', 'avx512ifma',
  'avx512bitalg', 'avx512vpopcntdq', 'avx512bf16', 'avx512fp16', 'avx10.2', 'apxf']
macros = run_command(cpp.cmd_array(), march, '-dM', '-E', '-x', 'c++', '/dev/null',
  check: true).stdout().replace('_', '')
used_extensions = []
listed = ''
foreach extension : extensions
  if macros.contains(' @0@ '.format(extension.replace('.', '').to_upper()))
    used_extensions += extension
    listed += 'NEED("@0@")'.format(extension)
  endif
endforeach

processor_check = []
if host_machine.cpu_family() == 'x86_64' and listed != ''
  # The last -march wins. The check runs before a sanitizer has started.
  processor_check = static_library('balmer-processor', 'check.cpp',
    cpp_args: ['-march=x86-64', '-fno-sanitize=all', '-DBALMER_EXTENSIONS=' + listed,
      '-DBALMER_CPU="@0@"'.format(get_option('cpu'))],
    override_options: ['unity=off'])
endif
