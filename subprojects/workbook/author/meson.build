author_tool = executable(
  'workbook-author',
  'main.cpp',
  'mutants.cpp',
  'record.cpp',
  'slips.cpp',
  dependencies: [judge_dep, cli_dep, png_dep],
  build_by_default: false,
)
