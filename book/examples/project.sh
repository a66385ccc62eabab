# shellcheck shell=bash
# The commands that the book quotes, and .ci/own-project runs.

install_texsim() {
  # ANCHOR: install
  meson setup build-texsim subprojects/texsim --prefix ~/.local
  meson compile -C build-texsim texsim-toolchain
  meson install -C build-texsim --no-rebuild
  # ANCHOR_END: install
}

test_with_make() {
  # ANCHOR: make
  TEXSIM_STRICT=1 make test NVCC=~/.local/bin/texsimcc
  # ANCHOR_END: make
}

test_with_cmake() {
  # ANCHOR: cmake
  cmake -B build --toolchain ~/.local/lib/texsim/cmake/texsim.cmake
  cmake --build build
  TEXSIM_STRICT=1 ctest --test-dir build --output-on-failure
  # ANCHOR_END: cmake
}
