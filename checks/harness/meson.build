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
  input: 'wrap.cpp',
  output: 'wrap.options',
  command: ['sed', '-n', 's/^WRAP(/--wrap=/; T; s/,.*//p', '@INPUT@'],
  capture: true,
)

harness_deps = {}
foreach backend, runtime_dep : runtime_deps
  library = shared_library(
    'harness-' + backend,
    'simulator_@0@.cpp'.format(backend),
    'calls.cpp',
    'channel.cpp',
    'demand.cpp',
    'device_memory.cpp',
    'entry.cpp',
    'expect.cpp',
    'fetches.cpp',
    'hazards.cpp',
    'lockstep.cpp',
    'objects.cpp',
    'order.cpp',
    'overreads.cpp',
    'wrap.cpp',
    include_directories: harness_includes,
    link_whole: [harness_core, workbook.get_variable('doctest_impl')],
    dependencies: [runtime_dep, doctest_dep, fmt_dep, png_dep, dl_dep, protocol_dep],
    override_options: unity,
    build_by_default: false,
  )
  harness_deps += {
    backend: declare_dependency(
      link_with: library,
      include_directories: harness_includes,
      dependencies: [runtime_dep, doctest_dep, fmt_dep, protocol_dep],
    ),
  }
endforeach

subdir('tests')
