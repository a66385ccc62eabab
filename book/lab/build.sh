#!/bin/sh
# build.sh ROOT: builds the editor for the pages of the workbook at ROOT, with the Emscripten that
# setup.sh has put into build/lab.
set -eu
cd "$(dirname "$0")/../.."
lab=$PWD/build/lab
PATH=$lab/emscripten/bin:$PATH
sysroot=$(em-config CACHE)/sysroot
libraries='libstandalonewasm-memgrow-pure libstubs libc libdlmalloc libcompiler_rt libc++-wasmexcept libc++abi-wasmexcept libunwind-wasmexcept'

# meson.build lists these folders' files.
recipe=$(cat book/lab/build.sh && pwd && ls subprojects/texsim/src subprojects/texsim/driver subprojects/texsim/wasm/* subprojects/workbook/judge checks/harness)
if [ "$recipe" != "$(cat "$lab/wasm/recipe" 2>/dev/null)" ]; then
  rm -rf "$lab/wasm"
  # shellcheck disable=SC2086 # one word for each library
  embuilder build crt1 $libraries
  mkdir -p "$lab/lib"
  for name in $libraries; do
    llvm-objcopy --strip-debug "$sysroot/lib/wasm32-emscripten/$name.a" "$lab/lib/$name.a"
  done
  # These need no compiling, so the host's own serve.
  mkdir -p "$lab/include"
  for header in doctest/doctest.h fmt/core.h toml++/toml.h png.h pngconf.h pnglibconf.h; do
    # shellcheck disable=SC2046,SC2086 # the flags are separate words
    path=$(echo "#include <$header>" | ${CXX:-c++} ${CPPFLAGS:-} $(pkg-config --cflags libpng) -Isubprojects/doctest-* -M -x c++ - | tr ' ' '\n' | grep -m1 "/$header$")
    cp -RL "${path%"$header"}${header%%/*}" "$lab/include"
  done
  linked=$(for name in $libraries; do printf ", '-l%s'" "${name#lib}"; done)
  cat >"$lab/cross.ini" <<END
[constants]
target = ['--target=wasm32-unknown-emscripten', '--sysroot=$sysroot', '-fwasm-exceptions', '-mllvm', '-wasm-use-legacy-eh=false']
[binaries]
cpp = '$lab/emscripten/bin/clang++'
ar = '$lab/emscripten/bin/llvm-ar'
wasm-ld = '$lab/emscripten/bin/wasm-ld'
[built-in options]
cpp_args = target + ['-isystem$lab/include', '-isystem$sysroot/include/compat']
cpp_link_args = target + ['-nostdlib', '-Wl,--no-entry']
[properties]
libraries = ['$sysroot/lib/wasm32-emscripten/crt1.o', '-L$sysroot/lib/wasm32-emscripten'$linked]
[host_machine]
system = 'wasi'
cpu_family = 'wasm32'
cpu = 'wasm32'
endian = 'little'
END
  env -u CXXFLAGS -u CPPFLAGS -u LDFLAGS meson setup --cross-file "$lab/cross.ini" "$lab/wasm" book/lab
  echo "$recipe" >"$lab/wasm/recipe"
fi
ninja -C "$lab/wasm"

if ! cmp -s book/lab/package-lock.json book/lab/node_modules/.installed; then
  (cd book/lab && npm ci --ignore-scripts --no-audit --no-fund)
  cp book/lab/package-lock.json book/lab/node_modules/.installed
fi
node book/lab/pack.js "$1"
