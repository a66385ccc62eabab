course_dep = declare_dependency(
  link_with: static_library(
    'course',
    'cores.cpp',
    'edition.cpp',
    'grade.cpp',
    'handout.cpp',
    'ledger.cpp',
    'marker.cpp',
    'mounts.cpp',
    'reports.cpp',
    'sandbox.cpp',
    'submission.cpp',
    'syscall_filter.cpp',
    'update.cpp',
    dependencies: [judge_dep, dependency('nlohmann_json')],
    override_options: unity,
    build_by_default: false,
  ),
  include_directories: '.',
  dependencies: judge_dep,
)

course_tool = executable('workbook-course', 'main.cpp', dependencies: [course_dep, cli_dep], build_by_default: false)

subdir('tests')
