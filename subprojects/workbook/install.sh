# shellcheck shell=sh
# Finds and installs what is missing, for setup.sh.

has_library() { pkg-config --exists "$1"; }
has_header() {
  # shellcheck disable=SC2086 # the flags are separate words
  printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" |
    ${CXX:-c++} ${CPPFLAGS:-} ${CXXFLAGS:-} -E -x c++ -
}

missing=''
need() {
  package=$1
  shift
  "$@" >/dev/null 2>&1 || missing="$missing $package"
}

# With no terminal, as in a container's build, there is nobody to ask.
agrees() {
  [ -t 0 ] || return 0
  printf '%s [Y/n] ' "$1"
  read -r answer || return 1
  case $answer in '' | [Yy]*) ;; *) return 1 ;; esac
}

apt_install() {
  as_root=''
  if [ "$(id -u)" != 0 ]; then
    command -v sudo >/dev/null || return 1
    if [ -t 0 ]; then as_root=sudo; else as_root='sudo -n'; fi
  fi
  command -v apt-get >/dev/null || return 1
  agrees "Install them with apt-get?" || return 1
  # One unreachable source fails the update, and the install may still work.
  $as_root apt-get update -qq || true
  # shellcheck disable=SC2086 # one word for each package
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
}

# Installs what is missing. If it cannot, it stops, unless the list of those required is empty.
obtain() {
  required=$1
  echo "The workbook needs these, by their Debian names:$missing"
  if ! apt_install; then
    echo "  With root on Debian or Ubuntu:  sudo apt-get install$missing"
    echo '  Anywhere, without root:         conda env create -f environment.yml && conda activate texture-workbook'
    [ -z "$required" ] || exit 2
    echo 'Going on without them.'
  fi
}

# conda_install QUESTION FOLDER PACKAGE...
conda_install() {
  conda=$(command -v micromamba || command -v mamba || command -v conda) && agrees "$1" || return 1
  folder=$2
  shift 2
  echo "Installing $* from conda-forge into $folder..."
  "$conda" create --yes --quiet --prefix "$PWD/$folder" --override-channels --channel conda-forge "$@"
}

# The book is built without its editor if this is declined. book/lab/tools.js names this version too.
obtain_emscripten() {
  [ -x build/lab/emscripten/bin/embuilder ] ||
    conda_install "The book's editor needs Emscripten from conda-forge (2 GB, in build/lab), and Clang and CodeMirror from npm. Install them?" \
      build/lab/emscripten emscripten=4.0.9 xz || true
}

# Debian has no mdBook. The launcher puts build/mdbook/bin on PATH.
obtain_mdbook() {
  has_mdbook() { mdbook --version 2>/dev/null | grep -q '^mdbook v0\.5\.' && command -v katex >/dev/null; }
  has_mdbook && return
  conda_install 'The book needs mdBook 0.5 and KaTeX. Install them from conda-forge into build/mdbook?' \
    build/mdbook mdbook=0.5 katex && has_mdbook && return
  cat <<END
The book needs mdBook 0.5 and KaTeX on PATH.
  With conda:  conda install --channel conda-forge mdbook=0.5 katex
  Otherwise:   unpack a release from https://github.com/rust-lang/mdBook/releases,
               and install the package katex with apt-get or npm --global
END
  exit 2
}
