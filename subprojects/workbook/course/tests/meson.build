if not (fs.is_dir(meson.global_source_root() / 'solutions/05-halo'))
  subdir_done()
endif

course_tests = executable(
  'course-tests',
  'examiner_test.cpp',
  'grade_test.cpp',
  'gradebook_test.cpp',
  'handout_test.cpp',
  'intake_test.cpp',
  'parsers_test.cpp',
  'sandbox_test.cpp',
  'starter_test.cpp',
  'update_test.cpp',
  dependencies: [course_dep, doctest_main_dep],
  build_by_default: false,
)
test('grade, handout and update', course_tests, args: '--test-suite-exclude=sandbox', suite: 'course', timeout: 600)
test('the sandbox', course_tests, args: '--test-suite=sandbox', suite: 'course', timeout: 600)

benchmark('grading a class', find_program('class_benchmark.sh'), depends: course_tool, suite: 'course', timeout: 3600, verbose: true)
