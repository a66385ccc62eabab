project(
  'cuda-texture-workbook',
  'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  # A learner waits for this build, so only the targets that gain from it are optimised.
  default_options: ['cpp_std=c++20', 'buildtype=plain', 'warning_level=2'],
)

cpp = meson.get_compiler('cpp')
fs = import('fs')
if not cpp.has_argument('-ftrivial-auto-var-init=pattern')
  error('The workbook needs GCC 12 or Clang 14, or later. environment.yml supplies one.')
endif

# In a unity build, GCC's garbage collector costs much time and saves little memory.
if cpp.get_id() == 'gcc' and get_option('b_pch')
  add_global_arguments('--param=ggc-min-heapsize=1048576', language: 'cpp')
endif

# Before texsim: it decides whether nvcc can be used, and Ninja then starts with the longest step.
workbook = subproject('workbook')
foreach name : ['cli_dep', 'dl_dep', 'doctest_dep', 'doctest_main_dep', 'fmt_dep', 'judge_dep', 'png_dep', 'unity']
  set_variable(name, workbook.get_variable(name))
endforeach

texsim = subproject('texsim')
cpu_toolchain = texsim.get_variable('texsim_toolchain')
alias_target('cpu-toolchain', cpu_toolchain)

# The CUDA runtime of each back end that can be built here.
runtime_deps = {'cpu': texsim.get_variable('texsim_dep')} + workbook.get_variable('toolkit_deps')

subdir('checks')

# `meson compile 05-halo` builds the learner's program, and `05-halo-solution` ours. The runner makes
# the compiler's command, as it does for a verdict, from the files that the folder holds just then.
foreach id : chapter_ids
  foreach name, folder : {id: 'chapters' / id, id + '-solution': 'solutions' / id}
    if fs.is_dir(folder)
      custom_target(
        name,
        output: name,
        command: [runner, 'run', '--meson-output', '@OUTPUT@', meson.current_source_dir() / folder],
        depends: cpu_toolchain,
        build_always_stale: true,
        build_by_default: false,
      )
    endif
  endforeach
endforeach

subdir('book/live')
subdir('book/site')
