#!/bin/sh
# Installs what the given command of ./workbook needs, and configures build/ if anything has changed.
set -eu
command=${1:-watch}
# shellcheck source=/dev/null
. subprojects/workbook/install.sh

# All that makes a difference to what Meson finds.
circumstances() {
  pwd -P
  cksum <"$0"
  echo "${NVCC_PREPEND_FLAGS:-} ${NVCC_APPEND_FLAGS:-} ${NVCC_CCBIN:-}"
  for program in nvcc gcc clang++ patch bwrap; do
    if path=$(command -v $program); then stat -Lc '%n %Y' "$path"; fi
  done
  for library in nlohmann_json libseccomp libarchive; do
    if has_library $library 2>/dev/null; then echo $library; fi
  done
}

now=$(circumstances)
is_configured() { [ -f build/build.ninja ] && [ "$now" = "$(cat build/.setup 2>/dev/null)" ]; }

if ! is_configured; then
  need g++ command -v "${CXX:-c++}"
  need meson command -v meson
  need ninja-build command -v ninja
  need pkg-config command -v pkg-config
  need libcli11-dev has_library CLI11
  need libfmt-dev has_library fmt
  need libpng-dev has_library libpng
  has_library tomlplusplus 2>/dev/null || need libtomlplusplus-dev has_header toml++/toml.h
  need libboost-context-dev has_header boost/context/fiber.hpp
  command -v nvcc >/dev/null || need clang command -v clang++
fi
for_the_loop=$missing
case $command in grade | handout | update | bench | test)
  need nlohmann-json3-dev has_library nlohmann_json ;;
esac
case $command in grade | handout | update | test)
  need libseccomp-dev has_library libseccomp
  need libarchive-dev has_library libarchive
  need bubblewrap command -v bwrap ;;
esac
case $command in verify | record | bench | test) need patch command -v patch ;; esac
# Meson leaves out the tests of a tool that it cannot build, and can fetch doctest itself.
if [ "$command" = test ]; then required=$for_the_loop; else required=$missing; fi
is_configured || need doctest-dev has_header doctest/doctest.h
if [ -n "$missing" ]; then
  obtain "$required"
  now=$(circumstances)
fi
case "$* " in *' -h '* | *' --help '* | *' --refresh '*) ;; 'book '*)
  obtain_mdbook
  case "$* " in *' --no-editor '*) ;; *) obtain_emscripten ;; esac
  ;;
esac

is_configured && exit

# Only now is there sure to be a host compiler to try nvcc with.
if ! command -v clang++ >/dev/null && ! sh subprojects/workbook/toolkit/probe.sh nvcc; then
  echo "Clang can stand in for nvcc on the CPU. Its name in conda is clangxx."
  missing=' clang'
  obtain clang
fi

echo 'Configuring build/...'
# conda asks for -O2 throughout, which makes a learner wait much longer for the first verdict.
if [ -n "${CONDA_PREFIX:-}" ]; then
  unoptimised() { echo " $1" | sed 's/ -O2\b//g; s/ -D_FORTIFY_SOURCE=[0-9]//g'; }
  CXXFLAGS=$(unoptimised "${CXXFLAGS:-}") CPPFLAGS=$(unoptimised "${CPPFLAGS:-}")
  export CXXFLAGS CPPFLAGS
fi
how=--reconfigure
if [ ! -f build/build.ninja ] || ! grep -qsF "\"~($(pwd -P))~\"" build/subprojects/workbook/judge/config.h; then
  # Made for another place or layout, or interrupted. Meson's --wipe would take the learner's hints too.
  rm -rf build/meson-private build/build.ninja build/.ninja_* build/checks build/subprojects
  how=''
fi
log=$(meson setup ${how:+"$how"} build 2>&1) || {
  printf '%s\n\n%s\n' "$log" 'Set-up failed. environment.yml lists tools that are known to work.'
  exit 2
}
circumstances >build/.setup
