# texsimcc builds these at every change of the toolchain, which covers the CUDA headers too.
cuda_options = ['--front-end=skip', '--extended-lambda', '-Wno-deprecated-declarations', '-Xcompiler', '-Wall,-Wextra']
if get_option('werror')
  cuda_options += ['-Xcompiler', '-Werror']
endif

foreach name, program : {
  'mistakes': [['calls.cu', 'driver.cu', 'faults.cu', 'main.cu', 'silent.cu'], []],
  'right': [['conversions.cu', 'cooperation.cu', 'device.cu', 'driver.cu', 'fusion.cu', 'language.cu', 'main.cu', 'rounding.cu', 'textures.cu', 'transfers.cu'], ['quiet']],
}
  sources = []
  foreach source : program[0]
    sources += name / source
  endforeach
  built = custom_target(
    'texsim-' + name,
    input: sources,
    output: 'texsim-' + name,
    command: [texsimcc, cuda_options, '@INPUT@', '-o', '@OUTPUT@'],
    depend_files: ['driver_fixtures.cuh', 'fixtures.cuh', 'show.h', name / 'parts.h'],
    depends: texsim_toolchain,
  )
  test(name + '-as-on-an-h100', find_program('replay.sh'), args: [built, files(name / 'h100.txt'), program[1]], timeout: 120)
endforeach

findings_tests = files('runtime/fetch_findings.cu', 'runtime/lifetime_findings.cu', 'runtime/memory_findings.cu', 'runtime/race_findings.cu', 'runtime/refusals.cu', 'runtime/stream_findings.cu')
runtime_main = static_library(
  'runtime_main',
  'runtime/main.cpp',
  include_directories: texsim_include,
  dependencies: doctest_dep,
  override_options: ['cpp_std=c++20', 'optimization=0'],
  build_by_default: false,
)
runtime_test = custom_target(
  'texsim-runtime',
  input: [findings_tests, 'runtime/control.cu', 'runtime/execution.cu', runtime_main],
  output: 'texsim-runtime',
  command: [texsimcc, cuda_options, '@INPUT@', '-o', '@OUTPUT@'],
  depend_files: ['driver_fixtures.cuh', 'fixtures.cuh', 'runtime/each.cuh', 'runtime/scenario.h'],
  depends: texsim_toolchain,
)
test('runtime', find_program('env'), args: runtime_test, timeout: 120)

translator_test = executable(
  'texsim-translator',
  'driver/translator_test.cpp',
  translator_sources,
  include_directories: include_directories('../driver'),
  dependencies: doctest_dep,
  override_options: quick + ['optimization=0'],
  build_by_default: false,
)
test('translator', translator_test, timeout: 120)
test('command-line', find_program('driver/command_line.sh'), args: texsimcc, depends: texsim_toolchain, timeout: 240)
test('front-end', find_program('driver/front_end.sh'), args: [texsimcc, nvcc.found() ? 'nvcc' : [], clang.found() ? 'clang' : []], depends: texsim_toolchain, timeout: 480)

test('endings', find_program('driver/endings.sh'), args: texsimcc, depends: texsim_toolchain, timeout: 240)
test('options', find_program('driver/options.sh'), args: texsimcc, depends: texsim_toolchain, timeout: 240)
if nvcc.found()
  test('thrust', find_program('driver/thrust.sh'), args: [texsimcc, files('driver/thrust.cu')], depends: texsim_toolchain, timeout: 480)
  # A newer toolkit has names that the list lacks, and nvcc is then asked about those.
  if run_command(nvcc, '--version', check: true).stdout().contains('release 13.0,')
    test('every-name-is-provided-or-refused', find_program('driver/lacking.sh'), args: nvcc.full_path(), timeout: 240)
  endif
endif

texsim_rules = files('../src/rules.h')
texsim_check_rules = find_program('rules.sh')
test('every-rule-is-tested', texsim_check_rules, args: [texsim_rules, findings_tests, files('driver/endings.sh')])
test('every-refusal-is-tested', texsim_check_rules, args: [files('../src/refusals.h'), findings_tests, files('driver/endings.sh')])

subdir('sampler')
