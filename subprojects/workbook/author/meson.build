# The stored fixes are patches.
patch = find_program('patch', required: false, disabler: true)

author_tool = is_disabler(patch) ? patch : executable(
  'workbook-author',
  'main.cpp',
  'mutants.cpp',
  'new_chapter.cpp',
  'record.cpp',
  'slips.cpp',
  dependencies: [judge_dep, cli_dep, png_dep],
  build_by_default: false,
)
