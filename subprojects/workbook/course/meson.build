# A learner does without these. Set-up installs them when a course command is first used.
course_deps = [judge_dep]
foreach name : ['libarchive', 'libseccomp', 'nlohmann_json']
  course_deps += dependency(name, required: false, disabler: true)
endforeach

course_dep = declare_dependency(
  link_with: static_library(
    'course',
    'belonging.cpp',
    'class_page.cpp',
    'contents.cpp',
    'cores.cpp',
    'csv.cpp',
    'edition.cpp',
    'examiner.cpp',
    'format_1.cpp',
    'grade.cpp',
    'gradebook.cpp',
    'handout.cpp',
    'ledger.cpp',
    'marker.cpp',
    'merge.cpp',
    'mounts.cpp',
    'names.cpp',
    'overrides.cpp',
    'packing.cpp',
    'pages.cpp',
    'reports.cpp',
    'resemblance.cpp',
    'sandbox.cpp',
    'submission.cpp',
    'syscall_filter.cpp',
    'update.cpp',
    'work.cpp',
    dependencies: course_deps,
    override_options: unity,
    build_by_default: false,
  ),
  include_directories: '.',
  dependencies: course_deps,
)

course_tool = executable('workbook-course', 'main.cpp', dependencies: [course_dep, cli_dep], build_by_default: false)

subdir('tests')
