# Finds the CUDA Toolkit. Meson's CUDA language is not used: the runner calls nvcc, so that a chapter
# that does not compile is a verdict and not a broken build, and no verdict can be stale.
nvcc = find_program('nvcc', required: get_option('cuda'))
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
# Not found unless it can compile a kernel. Whatever wants an nvcc should take this one.
usable_nvcc = find_program('', required: false)
if not nvcc.found()
  subdir_done()
endif

probe = run_command('sh', files('probe.sh'), nvcc.full_path(), check: get_option('cuda').enabled())
if probe.returncode() != 0
  nvcc_config += {'nvcc_problem': probe.stdout().strip()}
  warning(nvcc_config['nvcc_problem'])
  subdir_done()
endif
usable_nvcc = nvcc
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
