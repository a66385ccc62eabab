book_library = static_library(
  'book',
  'editor.cpp',
  'from_facts.cpp',
  'from_live.cpp',
  'from_record.cpp',
  'from_sources.cpp',
  'from_texsim.cpp',
  'markdown.cpp',
  'page.cpp',
  'parts.cpp',
  'publish.cpp',
  'refresh.cpp',
  'syllabus.cpp',
  'webassembly.cpp',
  include_directories: texsim.get_variable('texsim_rule_includes'),
  dependencies: [judge_dep, live_dep],
  override_options: unity,
  build_by_default: false,
)

book_tool = executable(
  'workbook-book',
  'main.cpp',
  link_with: book_library,
  dependencies: [judge_dep, cli_dep],
  build_by_default: false,
)

subdir('tests')
