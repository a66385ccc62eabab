#!/bin/sh
# Installs what the build needs and configures build/. ./workbook runs this from the checkout.
set -eu

missing=''
need() {
  package=$1
  shift
  "$@" >/dev/null 2>&1 || missing="$missing $package"
}
has_header() {
  # shellcheck disable=SC2086 # the flags are separate words
  printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" |
    ${CXX:-c++} ${CPPFLAGS:-} ${CXXFLAGS:-} -E -x c++ -
}

need g++ command -v "${CXX:-c++}"
need meson command -v meson
need ninja-build command -v ninja
need pkg-config command -v pkg-config
need patch command -v patch
need libcli11-dev pkg-config --exists CLI11
need libfmt-dev pkg-config --exists fmt
need libpng-dev pkg-config --exists libpng
need libtomlplusplus-dev pkg-config --exists tomlplusplus
need nlohmann-json3-dev pkg-config --exists nlohmann_json
need libboost-context-dev has_header boost/context/fiber.hpp
need doctest-dev has_header doctest/doctest.h
required=$missing
# Only grading needs it, so it comes along with the others and is never asked for alone.
[ -z "$required" ] || need bubblewrap command -v bwrap

explain() {
  cat <<END
The workbook needs these, by their Debian names:$missing
  With root on Debian or Ubuntu:  sudo apt-get install$missing
  Anywhere, without root:         conda env create -f environment.yml && conda activate texture-workbook
END
  exit 2
}

install() {
  as_root=''
  if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || return 1
    if [ -t 0 ]; then as_root=sudo; else as_root='sudo -n'; fi
  fi
  command -v apt-get >/dev/null || return 1
  if [ -t 0 ]; then
    printf 'The workbook needs these packages:%s\nInstall them with apt-get? [Y/n] ' "$missing"
    read -r answer || return 1
    case $answer in '' | [Yy]*) ;; *) return 1 ;; esac
  fi
  # One unreachable source fails the update, and the install may still work.
  $as_root apt-get update -qq || true
  # shellcheck disable=SC2086 # one word for each package
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
}

# Meson can fetch doctest itself.
if [ -n "$missing" ] && ! install && [ "$required" != ' doctest-dev' ]; then explain; fi

echo 'Configuring build/...'
if [ ! -f build/build.ninja ]; then
  rm -rf build/meson-private # what an interrupted set-up left
  how=''
elif grep -qF "\"~($(pwd -P))~\"" build/subprojects/workbook/judge/config.h 2>/dev/null; then
  how=--reconfigure
else
  how=--wipe # the checkout was moved or copied
fi
log=$(meson setup ${how:+"$how"} build 2>&1) || {
  printf '%s\n\n%s\n' "$log" 'Set-up failed. environment.yml lists tools that are known to work.'
  exit 2
}
