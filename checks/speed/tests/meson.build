bench_tests = executable(
  'bench-tests',
  'measure_test.cpp',
  'pages_test.cpp',
  dependencies: [bench_dep, doctest_main_dep],
  build_by_default: false,
)
test('tables and plots', bench_tests, args: '--test-suite=pages', suite: 'bench')
test(
  'every contender computes its function',
  bench_tests,
  args: '--test-suite=measure',
  depends: [timers['cpu'], wrap_options] + cpu_toolchain,
  suite: 'bench',
  timeout: 600,
)
