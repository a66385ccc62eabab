test(
  'references and diagnosis',
  executable(
    'harness-tests',
    'diagnosis_test.cpp',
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
