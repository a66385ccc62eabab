test(
  'book',
  executable(
    'book-tests',
    'live.cpp',
    'page.cpp',
    'parts.cpp',
    'publish.cpp',
    include_directories: '..',
    link_with: book_library,
    dependencies: [judge_dep, live_dep, doctest_main_dep],
    build_by_default: false,
  ),
  suite: 'book',
)
if import('fs').is_dir(meson.project_source_root() / 'subprojects/texsim/tests')
  test(
    'the findings page has every rule',
    texsim.get_variable('texsim_check_rules'),
    args: [texsim.get_variable('texsim_rules'), meson.project_source_root() / 'book/src/findings.md'],
    suite: 'book',
  )
endif
