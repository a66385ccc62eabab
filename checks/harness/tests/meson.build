test(
  'references and diagnosis',
  executable(
    'harness-tests',
    'diagnosis_test.cpp',
    'files_test.cpp',
    'reference_test.cpp',
    include_directories: harness_includes,
    link_with: harness_core,
    dependencies: [doctest_main_dep, fmt_dep, png_dep],
    build_by_default: false,
  ),
  suite: 'harness',
  timeout: 120,
)

# The harness's library holds doctest itself.
test(
  'order and lockstep',
  executable(
    'order-tests',
    'lockstep_test.cpp',
    'order_test.cpp',
    link_with: workbook.get_variable('doctest_main'),
    dependencies: harness_deps['cpu'],
    link_args: '-Wl,--wrap=cudaMalloc,--wrap=cudaMemcpy,--wrap=cudaFree',
    build_by_default: false,
  ),
  suite: 'harness',
)

# A toolkit that is newer than the table has calls that it lacks, and those give "cannot check".
runtime_includes = {'cpu': ['-I' + meson.project_source_root() / 'subprojects/texsim/include']}
if 'gpu' in runtime_deps and workbook.get_variable('nvcc_version').version_compare('<=13.0')
  runtime_includes += {'gpu': workbook.get_variable('cuda_include_args')}
endif
runtime_headers = []
foreach backend, includes : runtime_includes
  runtime_headers += custom_target(
    output: backend + '-runtime.ii',
    command: [cpp.cmd_array(), includes, '-std=c++17', '-E', '-P', '-include', 'cuda_runtime_api.h', '-x', 'c++', '/dev/null', '-MD', '-MF', '@DEPFILE@', '-MQ', '@OUTPUT@', '-o', '@OUTPUT@'],
    depfile: backend + '-runtime.d',
  )
endforeach
test(
  'every runtime call is classified',
  executable('calls-test', 'calls_test.cpp', dependencies: judge_dep, build_by_default: false),
  args: runtime_headers,
  suite: 'harness',
)
