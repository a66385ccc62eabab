configure_file(
  input: 'config.h.in',
  output: 'config.h',
  configuration: {
    'version': meson.project_version(),
    'source_root': meson.global_source_root(),
    'build_root': meson.global_build_root(),
    'host_compiler': '@0@ @1@'.format(cpp.get_id(), cpp.version()),
    'host_compiler_path': find_program(cpp.cmd_array()[-1]).full_path(),
    'sanitized': (get_option('b_sanitize') != 'none').to_string(),
    'png_include_dir': png_dep.get_variable(pkgconfig: 'includedir'),
    'png_library_dir': png_dep.get_variable(pkgconfig: 'libdir'),
  } + nvcc_config,
)

judge_includes = include_directories('.')
judge_deps = [fmt_dep, toml_dep, dl_dep, dependency('threads')]
judge_dep = declare_dependency(
  link_with: static_library(
    'judge',
    'backend.cpp',
    'backup.cpp',
    'build.cpp',
    'chapter.cpp',
    'compiler.cpp',
    'failure.cpp',
    'files.cpp',
    'judge.cpp',
    'lock.cpp',
    'process.cpp',
    'program.cpp',
    'report.cpp',
    'revision.cpp',
    'sources.cpp',
    'stored_programs.cpp',
    'symbols.cpp',
    'terminal.cpp',
    'text.cpp',
    'verdict.cpp',
    override_options: unity,
    include_directories: judge_includes,
    dependencies: judge_deps,
  ),
  include_directories: judge_includes,
  dependencies: judge_deps,
)
