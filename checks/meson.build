runner = workbook.get_variable('runner')
author_tool = workbook.get_variable('author_tool')
likely_backend = workbook.get_variable('likely_backend')

subdir('harness')

chapter_ids = fs.read('chapters.txt').split()
auditors = {}
texsim_path = texsim.get_variable('texsim_library').full_path()
list_exports = [find_program('sh'), files('harness/exports.sh')]
foreach id : chapter_ids
  foreach backend, harness_dep : harness_deps
    # The learner's functions are left undefined, until the runner links the program.
    library = shared_library(
      'check-@0@-@1@'.format(id, backend),
      id / 'check.cpp',
      include_directories: 'speed/shared',
      dependencies: harness_dep,
      override_options: ['b_lundef=false'],
      build_by_default: false,
    )
    exports = custom_target(
      input: library,
      output: ['@PLAINNAME@.exports', '@PLAINNAME@.stubs.cpp'],
      command: [list_exports, '@INPUT@', '@OUTPUT@'],
    )
    auditor = executable(
      'audit-@0@-@1@'.format(id, backend),
      exports[1],
      link_with: library,
      # Nothing here calls the library, whose test cases register themselves. Nor texsim, which has to
      # be loaded ahead of the C library.
      link_args: ['-Wl,--wrap=main,--no-as-needed', library.full_path()] + (backend == 'cpu' ? [texsim_path] : []),
      dependencies: harness_dep,
      build_by_default: false,
    )
    auditors += {id + backend: auditor}
  endforeach
endforeach

subdir('speed')

needs = {}
foreach id : chapter_ids
  needs += {id: [auditors[id + 'cpu'], auditors[id + likely_backend], wrap_options] + cpu_toolchain}
endforeach

# The launcher builds this together with the runner.
alias_target('first-verdict', needs[chapter_ids[0]])

# A bare `meson test` skips a chapter that is still to do. `meson test --suite strict` fails it.
# The stored fixes are for authors, and take longer than all the rest.
add_test_setup('lenient', exclude_suites: ['strict', 'fixes'], is_default: true)

foreach id : chapter_ids
  common = {'depends': needs[id], 'timeout': 600}
  test(id, runner, args: ['check', id, '--lenient'], suite: ['chapters', 'to-do-if-skipped'], kwargs: common)
  test(id + ' strict', runner, args: ['check', id], suite: 'strict', verbose: true, kwargs: common)
  if fs.is_dir('..' / 'solutions' / id)
    test(id + ' solution', author_tool, args: ['verify', id, '--only=solution'], suite: 'solutions', kwargs: common)
    test(id + ' starter and fixes', author_tool, args: ['verify', id, '--only=others'], suite: 'fixes', kwargs: common)
  endif
endforeach
