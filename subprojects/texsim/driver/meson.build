texsim_translator = static_library(
  'texsim_translator',
  [
    'casts.cpp',
    'declarations.cpp',
    'kernels.cpp',
    'lexer.cpp',
    'runtime_calls.cpp',
    'source.cpp',
    'storage.cpp',
    'translate.cpp',
    'two_passes.cpp',
  ],
  override_options: quick + ['optimization=1'],
)

driver_sources = files('blame.cpp', 'clang_front_end.cpp', 'compilation.cpp', 'front_end.cpp', 'main.cpp', 'options.cpp', 'system.cpp')
driver_sources += configure_file(input: 'config.h.in', output: 'config.h', configuration: config)
