harness_includes = include_directories('.', '../../chapters/common')
protocol_dep = judge_dep.partial_dependency(includes: true)

# The part that does not touch CUDA is compiled once for both back ends.
harness_core = static_library(
  'harness-core',
  'comparison.cpp',
  'diagnosis.cpp',
  'drawing.cpp',
  'grid.cpp',
  'inputs.cpp',
  'reference.cpp',
  dependencies: [fmt_dep, png_dep],
  override_options: unity + ['optimization=1'],
  build_by_default: false,
)

wrap_options = custom_target(
  input: 'calls.txt',
  output: 'wrap.options',
  command: ['sed', '-n', 's/^watched//; T; s/ /,--wrap=/g; s/,//p', '@INPUT@'],
  capture: true,
)

harness_deps = {}
foreach backend, runtime_dep : runtime_deps
  simulated = '-DHARNESS_SIMULATED=@0@'.format(backend == 'cpu')
  library = shared_library(
    'harness-' + backend,
    'simulator_@0@.cpp'.format(backend),
    'calls.cpp',
    'channel.cpp',
    'counts.cpp',
    'demand.cpp',
    'device_memory.cpp',
    'entry.cpp',
    'expect.cpp',
    'hazards.cpp',
    'lockstep.cpp',
    'objects.cpp',
    'observe.cpp',
    'order.cpp',
    'overreads.cpp',
    'provenance.cpp',
    'wrap.cpp',
    'wrap_driver.cpp',
    cpp_args: [simulated, '-D_GLIBCXX_ASSERTIONS'],
    include_directories: harness_includes,
    link_whole: [harness_core, workbook.get_variable('doctest_impl')],
    dependencies: [runtime_dep, doctest_dep, fmt_dep, png_dep, dl_dep, protocol_dep],
    override_options: unity,
    build_by_default: false,
  )
  harness_deps += {
    backend: declare_dependency(
      link_with: library,
      compile_args: simulated,
      include_directories: harness_includes,
      dependencies: [runtime_dep, doctest_dep, fmt_dep, protocol_dep],
    ),
  }
endforeach

subdir('tests')
