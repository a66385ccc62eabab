project(
  'texsim',
  'cpp',
  license: 'MIT',
  meson_version: '>=1.0.1',
  default_options: ['cpp_std=c++20', 'warning_level=2'],
)

cpp = meson.get_compiler('cpp')
threads_dep = dependency('threads')
texsim_include = include_directories('include')
texsim_rule_includes = include_directories('include', 'src')

# A learner waits for texsim to be built, and unity builds parse the standard headers a few times
# only. Tools that need a command for each file, such as clang-tidy, get one from -Db_pch=false.
# Unity files hold absolute paths, and Ninja 1.11 splits a path in a depfile at an apostrophe.
unity = get_option('b_pch') and not (meson.current_source_dir() + meson.current_build_dir()).contains('\'')
quick = ['cpp_std=c++20', 'debug=false', 'unity=' + (unity ? 'on' : 'off'), 'unity_size=100']

# An installed texsim is one folder, and a link to its texsimcc.
home = 'lib/texsim'

subdir('src')
texsim_library = shared_library(
  'texsim',
  runtime_sources,
  include_directories: texsim_include,
  cpp_args: runtime_arguments,
  link_args: '-Wl,-Bsymbolic-functions',
  link_whole: texsim_hot,
  dependencies: [threads_dep, cpp.find_library('boost_context', has_headers: 'boost/context/detail/fcontext.hpp'), cpp.find_library('dl')],
  override_options: quick + ['optimization=g', 'b_lundef=false'],
  install: true,
  install_dir: home,
)
texsim_dep = declare_dependency(include_directories: texsim_include, link_with: texsim_library)

# The judges of whether a program is CUDA. nvcc's toolkit also lends its cuda::std and Thrust.
nvcc = find_program('nvcc', required: get_option('cuda'))
clang_names = ['clang++']
foreach version : range(11)
  clang_names += 'clang++-@0@'.format(24 - version)
endforeach
clang = find_program(clang_names, required: false)
if nvcc.found()
  run_command('driver/wrap_cccl.sh', nvcc.full_path(), meson.current_build_dir() / 'cccl', check: true)
endif

config = configuration_data(
  {
    # The last word of the command, after any ccache.
    'compiler': find_program(cpp.cmd_array()[-1]).full_path(),
    'include_dir': meson.current_source_dir() / 'include',
    'build_dir': meson.current_build_dir(),
    'lacking_names': meson.current_source_dir() / 'driver/lacking.txt',
    'nvcc': nvcc.found() ? nvcc.full_path() : '',
    'clang': clang.found() ? clang.full_path() : '',
    'clang_include_dir': clang.found() ? run_command(clang, '-print-resource-dir', check: true).stdout().strip() / 'include' : '',
    'sanitizers': get_option('b_sanitize'),
  },
)
subdir('driver')
texsimcc = executable(
  'texsimcc',
  driver_sources + translator_sources,
  include_directories: include_directories('driver'),
  dependencies: threads_dep,
  override_options: quick + ['optimization=0'],
  install: true,
  install_dir: home,
)
texsim_toolchain = [texsimcc, texsim_library]
install_subdir('include', install_dir: home)
install_subdir('cmake', install_dir: home)
install_data('driver/lacking.txt', install_dir: home)
install_symlink('texsimcc', pointing_to: get_option('prefix') / home / 'texsimcc', install_dir: get_option('bindir'))
if nvcc.found()
  meson.add_install_script('driver/wrap_cccl.sh', nvcc.full_path(), home / 'cccl')
endif

# Clang cannot carry a precompiled header through a separate preprocessing step.
if cpp.get_id() == 'gcc'
  # Stands for the files that the prelude includes. texsimcc would name them by absolute paths.
  included = custom_target(
    input: 'include/texsim/prelude_with_containers.h',
    output: 'preludes.ii',
    depfile: 'preludes.d',
    command: [cpp.cmd_array(), '-w', '-std=c++17', '-D__CUDACC__', '-isystem', '@CURRENT_SOURCE_DIR@/include', '-MD', '-MF', '@DEPFILE@', '-MQ', '@OUTPUT@', '-E', '-x', 'c++', '@INPUT@', '-o', '@OUTPUT@'],
  )
  # For the options that a harness builds with, again and again.
  repeatable = '-ftrivial-auto-var-init=pattern'
  texsim_toolchain += custom_target(
    output: 'prelude-c++17-O0' + repeatable + '.h.gch',
    depends: included,
    command: [texsimcc, '--precompile', '-Xcompiler', repeatable + ',-D_GLIBCXX_ASSERTIONS', '-o', '@OUTPUT@'],
    build_by_default: true,
  )
endif
alias_target('texsim-toolchain', texsim_toolchain)

doctest_dep = (
  cpp.has_header('doctest/doctest.h') ? declare_dependency()
: dependency('doctest', required: false, disabler: true)
)
fs = import('fs')
foreach part : ['tests', 'conformance', 'bench']
  if fs.exists(part / 'meson.build')
    subdir(part)
  endif
endforeach
