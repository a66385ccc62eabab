# Finds the CUDA Toolkit. Meson's CUDA language is not used: the runner calls nvcc, so that a chapter
# that does not compile is a verdict and not a broken build, and no verdict can be stale.
nvcc_config = {
  'nvcc': '',
  'nvcc_version': '',
  'nvcc_problem': 'nvcc was not found on PATH.',
  'nvcc_architectures': '0',
  'cuda_binary_dir': '',
  'cuda_library_dir': '',
}
likely_backend = 'cpu'
toolkit_deps = {}

# Meson is not asked for nvcc by name, because it would then refuse the override below.
on_path = run_command('sh', '-c', 'command -v nvcc', check: false).stdout().strip()
nvcc = find_program('', required: false)
if on_path != '' and not get_option('cuda').disabled()
  probe = run_command('sh', files('probe.sh'), on_path, check: false)
  if probe.returncode() == 0
    nvcc = find_program(on_path)
  else
    nvcc_config += {'nvcc_problem': probe.stdout().strip()}
    warning(nvcc_config['nvcc_problem'])
  endif
endif
# Whoever else looks for nvcc, as texsim does, finds none that cannot compile.
meson.override_find_program('nvcc', nvcc)
if not nvcc.found()
  assert(not get_option('cuda').enabled(), nvcc_config['nvcc_problem'])
  subdir_done()
endif

nvcc_version = run_command(nvcc, '--version', check: true).stdout().split('release ')[1].split(',')[0]

# Toolkits are laid out in many ways, and the nvcc on PATH may be a script. nvcc knows its own places.
nvcc_plan = run_command(nvcc, '--dryrun', '-c', 'none.cu', check: true).stderr()
cuda_include_args = []
cuda_library_dirs = []
foreach word : nvcc_plan.split('"')
  if word.startswith('-I/')
    cuda_include_args += '-isystem' + word.substring(2)
  elif word.startswith('-L/') and not word.endswith('/stubs')
    cuda_library_dirs += word.substring(2)
  endif
endforeach

toolkit_deps = {
  'gpu': declare_dependency(
    compile_args: cuda_include_args,
    dependencies: cpp.find_library('cudart', dirs: cuda_library_dirs),
  ),
}
architectures = run_command(nvcc, '--list-gpu-arch', check: true).stdout().replace('compute_', '')
nvcc_config += {
  'nvcc': nvcc.full_path(),
  'nvcc_version': nvcc_version,
  'nvcc_architectures': ', '.join(architectures.split()),
  'cuda_binary_dir': nvcc_plan.split('_HERE_=')[1].split('\n')[0],
  'cuda_library_dir': cuda_library_dirs.get(0, '/usr/lib'),
}

# Only what `meson test` builds beforehand. The runner chooses the back end each time.
nvidia_smi = find_program('nvidia-smi', required: false)
if nvidia_smi.found() and run_command(nvidia_smi, '-L', check: false).returncode() == 0
  likely_backend = 'gpu'
endif
