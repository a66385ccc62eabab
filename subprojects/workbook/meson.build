# The program behind ./workbook. It finds chapters and checks when it runs, through judge/paths.h.
project('workbook', 'cpp', version: '0.1.0', license: 'MIT', meson_version: '>=1.0.0', default_options: ['warning_level=2'])

cpp = meson.get_compiler('cpp')
fs = import('fs')

cli_dep = dependency('CLI11')
dl_dep = cpp.find_library('dl')
fmt_dep = dependency('fmt')
png_dep = dependency('libpng')
toml_dep = dependency('tomlplusplus')

subdir('doctest')
subdir('toolkit')
subdir('judge')
subdir('learner')
subdir('author')
subdir('course')
subdir('tests')
