configure_file(
  input: 'config.h.in',
  output: 'config.h',
  configuration: {
    'version': meson.project_version(),
    'source_root': meson.global_source_root(),
    'build_root': meson.global_build_root(),
    'host_compiler': '@0@ @1@'.format(cpp.get_id(), cpp.version()),
    'host_compiler_path': find_program(cpp.cmd_array()[-1]).full_path(),
    'png_include_dir': png_dep.get_variable(pkgconfig: 'includedir'),
    'png_library_dir': png_dep.get_variable(pkgconfig: 'libdir'),
  } + nvcc_config,
)

judge_sources = files(
  'backend.cpp',
  'backup.cpp',
  'build.cpp',
  'chapter.cpp',
  'combine.cpp',
  'compiler.cpp',
  'counts.cpp',
  'endings.cpp',
  'failure.cpp',
  'files.cpp',
  'imports.cpp',
  'judge.cpp',
  'lock.cpp',
  'probes.cpp',
  'process.cpp',
  'program.cpp',
  'report.cpp',
  'revision.cpp',
  'snapshot.cpp',
  'sources.cpp',
  'spoilers.cpp',
  'starter.cpp',
  'stored_programs.cpp',
  'symbols.cpp',
  'terminal.cpp',
  'text.cpp',
  'trial.cpp',
  'verdict.cpp',
)
judge_includes = include_directories('.')
judge_deps = [fmt_dep, toml_dep, dl_dep, dependency('threads')]
judge_dep = declare_dependency(
  link_with: static_library(
    'judge',
    judge_sources,
    override_options: unity,
    include_directories: judge_includes,
    dependencies: judge_deps,
    build_by_default: false,
  ),
  include_directories: judge_includes,
  dependencies: judge_deps,
)
