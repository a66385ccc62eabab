# Checks would slow the plain C++ lookup too, and flatter the ratio.
unchecked = ['--no-memory-checks', '-Xcompiler=-fno-sanitize=float-cast-overflow']

foreach name, options : {'fetch_cost': unchecked, 'cores': [], 'growth': []}
  program = custom_target(
    'texsim-' + name,
    input: name + '.cu',
    output: 'texsim-' + name,
    command: [texsimcc, cuda_options, '-O2', options, '@INPUT@', '-o', '@OUTPUT@'],
    depend_files: 'turn.cuh',
    depends: texsim_toolchain,
  )
  benchmark(name, find_program('env'), args: program, verbose: true, timeout: 300)
endforeach
