# Everything that the workbook needs, without root:
#   conda env create -f environment.yml && conda activate texture-workbook
name: texture-workbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  # conda picks the newest CUDA that the machine's driver runs.
  - cuda-nvcc >=12,<14
  - meson
  - ninja
  - pkg-config
  - patch
  - diffutils
  - doctest
  - cli11
  - libboost-devel
  - fmt
  - libpng
  - zlib
  - tomlplusplus
  # For the tools beyond the learner's loop.
  - nlohmann_json
  - libarchive
  - libseccomp
  - mdbook 0.5.*
  - katex
  - bubblewrap >=0.8
