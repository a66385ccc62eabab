translator_sources = files(
  'casts.cpp',
  'conversions.cpp',
  'declarations.cpp',
  'kernels.cpp',
  'lexer.cpp',
  'runtime_calls.cpp',
  'source.cpp',
  'storage.cpp',
  'translate.cpp',
  'two_passes.cpp',
  'words.cpp',
)

driver_sources = files('blame.cpp', 'clang_front_end.cpp', 'compilation.cpp', 'front_end.cpp', 'host_compiler.cpp', 'main.cpp', 'options.cpp', 'places.cpp', 'process.cpp', 'system.cpp')
driver_sources += configure_file(input: 'config.h.in', output: 'config.h', configuration: config)
