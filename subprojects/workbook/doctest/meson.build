# Debian's doctest has no pkg-config file.
if cpp.has_header('doctest/doctest.h')
  meson.override_dependency('doctest', declare_dependency())
endif
doctest_dep = dependency('doctest', fallback: ['doctest', 'doctest_dep'])

doctest_impl = static_library('doctest', 'doctest_impl.cpp', dependencies: doctest_dep, build_by_default: false)
doctest_main = static_library('doctest-main', 'doctest_main.cpp', dependencies: doctest_dep, build_by_default: false)
doctest_main_dep = declare_dependency(link_with: doctest_main, link_whole: doctest_impl, dependencies: doctest_dep)
