# The program behind ./workbook. It finds chapters and checks when it runs, through judge/paths.h.
project('workbook', 'cpp', version: '0.1.0', license: 'MIT', meson_version: '>=1.0.0', default_options: ['warning_level=2'])

cpp = meson.get_compiler('cpp')
fs = import('fs')

cli_dep = dependency('CLI11')
dl_dep = cpp.find_library('dl')
fmt_dep = dependency('fmt')
png_dep = dependency('libpng')
toml_dep = dependency('tomlplusplus', method: 'pkg-config', required: false)
# conda-forge's is headers only, with no pkg-config file.
if not toml_dep.found()
  cpp.has_header('toml++/toml.h', required: true)
endif

# A learner waits for this build, and a unity build parses the libraries' headers once. Tools that need
# a command for each file, such as clang-tidy, get one from -Db_pch=false. Unity files hold absolute
# paths, and Ninja 1.11 splits a path in a depfile at an apostrophe.
can_unite = get_option('b_pch') and not (meson.current_source_dir() + meson.current_build_dir()).contains('\'')
unity = ['unity=' + (can_unite ? 'on' : 'off'), 'unity_size=100']

subdir('doctest')
subdir('toolkit')
subdir('judge')
subdir('learner')
subdir('author')
subdir('course')
subdir('tests')
