# The judge, texsimcc, texsim and the checks as WebAssembly. build.sh sets this up as a cross build.
project('lab', 'cpp', meson_version: '>=1.0.0', default_options: ['cpp_std=c++20', 'buildtype=plain', 'b_staticpic=false', 'warning_level=2', 'werror=true'])

fs = import('fs')
top = '../..'
texsim = top / 'subprojects/texsim'
judge = top / 'subprojects/workbook/judge'
harness = top / 'checks/harness'

# Each folder gives all of its files, apart from those that Linux needs.
sources = {}
foreach folder, for_linux : {
  texsim / 'src': ['image', 'lines', 'pages', 'signals'],
  texsim / 'wasm/src': ['start'],
  texsim / 'driver': ['host_compiler', 'places', 'process'],
  texsim / 'wasm/driver': [],
  judge: ['backend', 'backup', 'build', 'lock', 'process', 'revision', 'starter', 'stored_programs', 'symbols'],
  harness: ['simulator_gpu'],
}
  own = []
  foreach file : run_command('sh', '-c', 'cd "$0" && ls *.cpp', folder, check: true).stdout().split()
    own += fs.stem(file) in for_linux ? [] : [folder / file]
  endforeach
  sources += {folder: own}
endforeach

add_project_arguments('-DFMT_HEADER_ONLY', '-DHARNESS_SIMULATED=true', '-DDOCTEST_CONFIG_NO_MULTITHREADING', '-fexperimental-library', language: 'cpp')
united = ['unity=on', 'unity_size=100']

system_calls = static_library('system', texsim / 'wasm/system_calls.cpp', cpp_args: '-O2')
runtime_includes = include_directories(texsim / 'include', texsim / 'src')
static_library('start', texsim / 'wasm/src/start.cpp', include_directories: runtime_includes, cpp_args: '-O2')
static_library('texsim', sources[texsim / 'src'] + sources[texsim / 'wasm/src'] + 'png.cpp', include_directories: runtime_includes, cpp_args: '-O2', override_options: united)

driver_includes = include_directories(texsim / 'wasm/driver', texsim / 'driver', texsim / 'wasm')
texsimcc = static_library(
  'texsimcc',
  sources[texsim / 'driver'] + sources[texsim / 'wasm/driver'],
  include_directories: driver_includes,
  cpp_args: '-O1',
  override_options: united,
)
workbook = static_library(
  'workbook',
  sources[judge] + ['judge/main.cpp', 'judge/system.cpp', texsim / 'wasm/driver/llvm_code.cpp', texsim / 'driver/words.cpp'],
  include_directories: [include_directories('judge', judge), driver_includes],
  override_options: united,
)

# Meson would give this linker options that it lacks.
foreach name, library : {'texsimcc': texsimcc, 'workbook': workbook}
  custom_target(
    input: [library, system_calls],
    output: name,
    command: [find_program('wasm-ld'), '--whole-archive', '@INPUT@', '--no-whole-archive', meson.get_external_property('libraries'), '--strip-all', '--stack-first', '-zstack-size=4194304', '-o', '@OUTPUT@'],
    build_by_default: true,
  )
endforeach

check_includes = include_directories(harness, judge, top / 'chapters/common', top / 'checks/speed/shared', texsim / 'include')
static_library('harness', [top / 'subprojects/workbook/doctest/doctest_impl.cpp'] + sources[harness], include_directories: check_includes, cpp_args: '-O1', override_options: united)
checks = []
foreach id : fs.read(top / 'checks/chapters.txt').split()
  checks += top / 'checks' / id / 'check.cpp'
endforeach
static_library('checks', checks, include_directories: check_includes, cpp_pch: 'pch/checks.h')
