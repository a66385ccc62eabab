book_library = static_library(
  'book',
  'directives.cpp',
  'draft.cpp',
  'from_facts.cpp',
  'from_live.cpp',
  'from_record.cpp',
  'from_sources.cpp',
  'markdown.cpp',
  'page.cpp',
  'prose.cpp',
  'publish.cpp',
  'syllabus.cpp',
  'tex.cpp',
  'webassembly.cpp',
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
