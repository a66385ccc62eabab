fake_driver = shared_library('cuda', 'fake_driver.cpp', soversion: 1, build_by_default: false)

runner_tests = executable(
  'runner-tests',
  'cheating_test.cpp',
  'doctor_test.cpp',
  'failure_test.cpp',
  'judge_test.cpp',
  'probes_test.cpp',
  'report_test.cpp',
  'sources_test.cpp',
  'text_test.cpp',
  'verdict_test.cpp',
  dependencies: [judge_dep, doctest_main_dep],
  build_by_default: false,
)
test('text, sources and reports', runner_tests, args: '--test-suite-exclude=judge,cheating,probes', depends: [runner, fake_driver], suite: 'runner')
if fs.is_dir(meson.global_source_root() / 'solutions')
  test('what learners write', runner_tests, args: '--test-suite=judge', suite: 'runner', timeout: 600)
  test('ways to cheat', runner_tests, args: '--test-suite=cheating', suite: 'runner', timeout: 600)
  test('probes', runner_tests, args: '--test-suite=probes', suite: 'runner', timeout: 600)
endif

benchmark(
  'save to verdict',
  executable('loop-benchmark', 'loop_benchmark.cpp', dependencies: [judge_dep, cpp.find_library('util')], build_by_default: false),
  depends: runner,
  suite: 'runner',
  timeout: 1800,
  verbose: true,
)
