json_dep = dependency('nlohmann_json', method: 'pkg-config', required: false)
if not json_dep.found() or not find_program('patch', required: false).found()
  subdir_done()
endif

# A chapter's timer is linked into each of its programs that is timed. The CPU's are for the tests.
timers = {}
foreach backend, harness_dep : harness_deps
  common = {'dependencies': [harness_dep, json_dep], 'build_by_default': false}
  timer = static_library('timer-' + backend, 'timer.cpp', kwargs: common)
  libraries = []
  foreach id : chapter_ids
    timed = '..' / id / 'speed/timed.cpp'
    if fs.is_file(timed)
      name = 'timer-@0@-@1@'.format(id, backend)
      libraries += shared_library(name, timed, link_whole: timer, override_options: ['b_lundef=false'], kwargs: common)
    endif
  endforeach
  timers += {backend: libraries}
endforeach

# It takes CUDA's vector types from texsim's headers, so that it builds with no toolkit.
bench_deps = [judge_dep, json_dep, runtime_deps['cpu'].partial_dependency(includes: true, compile_args: true)]
bench_includes = include_directories('.', '../../chapters/common', '../harness', 'shared')
bench_dep = declare_dependency(
  link_with: [
    static_library(
      'bench',
      'contenders.cpp',
      'expected.cpp',
      'measure.cpp',
      'pages.cpp',
      'plot.cpp',
      'tables.cpp',
      include_directories: bench_includes,
      dependencies: bench_deps,
      build_by_default: false,
    ),
    harness_core,
  ],
  include_directories: bench_includes,
  dependencies: bench_deps,
)
executable('workbook-bench', 'main.cpp', dependencies: [bench_dep, cli_dep], build_by_default: false)

subdir('tests')
