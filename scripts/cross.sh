#!/usr/bin/env bash
# Usage: scripts/cross.sh [--optimised] arm64|windows|macos [TARGET...]
#
# Cross-compiles on Debian 12 for x86-64, and leaves spoke and spoke-hub in build-PLATFORM/bin.
#   arm64         Linux. build-arm64/libraries/root is a root for `qemu-aarch64 -L`
#   windows       with MinGW. The DLLs are beside the programs
#   macos         for Apple silicon, with Zig. It only shows that they compile and link
#   --optimised   as for a release. Otherwise it is a quick check, in which warnings are errors
#
# The last two need micromamba. It installs the rest.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

# from_conda DIRECTORY ARGUMENT...
from_conda() {
  [[ ! -e $1/conda-meta/history ]] || return 0
  has micromamba || die "micromamba is not on PATH; see https://mamba.readthedocs.io"
  micromamba create --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}" >&2
}

# With /usr/include on its path, the compiler would take this machine's C library too.
link_headers() {
  local name
  mkdir -p "$libraries/include"
  for name in boost cctz CLI fmt nlohmann spdlog tl toml++ utf8 utf8.h; do
    ln -sfn "/usr/include/$name" "$libraries/include/$name"
  done
}

unpack_arm64_libraries() (
  [[ ! -e $libraries/root/complete ]] || exit 0
  enter_private_apt 'deb [arch=arm64]' -o APT::Architecture=arm64 -o APT::Architectures::=arm64
  "${apt[@]}" install --yes --download-only --no-install-recommends libcurl4 libpq5 >&2
  "${apt[@]}" download libcctz2 libcctz-dev libcurl4-openssl-dev libpq-dev libsqlite3-dev libssl-dev >&2
  find . -name '*.deb' -exec dpkg-deb --extract {} "$libraries/root" ';'
  touch "$libraries/root/complete"
)

prepare_arm64() {
  install_packages g++-aarch64-linux-gnu
  unpack_arm64_libraries
  compiler=aarch64-linux-gnu-g++
  options+=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
    -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc)
}

# Debian has no MinGW builds of the C libraries, and conda-forge's fit any compiler. Windows has
# the C runtime's own DLLs.
prepare_windows() {
  install_packages g++-mingw-w64-x86-64-posix libabsl-dev
  unpack_sources libabsl-dev || die "apt could not fetch Abseil's source"
  from_conda "$libraries/conda" --platform win-64 'openssl<4' libcurl libsqlite
  mkdir -p "$build/bin"
  find "$libraries/conda/Library/bin" -name '*.dll' ! -name 'api-ms-*' ! -name ucrtbase.dll \
    -exec cp --update --target-directory "$build/bin" {} +
  compiler=x86_64-w64-mingw32-g++-posix
  options+=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64
    -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix -DCMAKE_RC_COMPILER=x86_64-w64-mingw32-windres)
}

# Zig brings clang, libc++, and the headers and link stubs of macOS's C library.
prepare_macos() {
  local driver
  install_packages "llvm-$llvm"
  from_conda "$libraries/zig" zig=0.15
  CONDA_OVERRIDE_OSX=13 from_conda "$libraries/conda" --platform osx-arm64 'openssl<4' libcurl libsqlite
  for driver in cc c++; do
    [[ -e $libraries/$driver ]] ||
      printf '#!/usr/bin/env bash\nexec %q %s -target aarch64-macos.13.3 -g0 "$@"\n' \
        "$libraries/zig/bin/zig" "$driver" >"$libraries/$driver"
    chmod +x "$libraries/$driver"
  done
  export ZIG_GLOBAL_CACHE_DIR=$libraries/zig-cache ZIG_LOCAL_CACHE_DIR=$libraries/zig-cache
  compiler=$libraries/c++
  options+=(-DCMAKE_SYSTEM_NAME=Darwin -DCMAKE_SYSTEM_PROCESSOR=arm64
    -DCMAKE_C_COMPILER="$libraries/cc" -DCMAKE_AR="/usr/bin/llvm-ar-$llvm"
    -DCMAKE_RANLIB="/usr/bin/llvm-ranlib-$llvm"
    -DCMAKE_INSTALL_NAME_TOOL="/usr/bin/llvm-install-name-tool-$llvm")
}

options=(-DSPOKE_UNITY=ON -DCMAKE_BUILD_TYPE= -DSPOKE_WERROR=ON -DCMAKE_EXE_LINKER_FLAGS=)
if [[ ${1:-} == --optimised ]]; then
  options=("${optimised[@]}" -DSPOKE_WERROR=OFF -DCMAKE_EXE_LINKER_FLAGS=-s)
  shift
fi
case ${1:-} in
  -h | --help) usage && exit ;;
  arm64 | windows | macos) platform=$1 && shift ;;
  *) wrong_usage "${1:-}" ;;
esac
(($# > 0)) || set -- "${programs[@]}"
can_cross_compile || die "it needs Debian 12 for x86-64"
build=$root/build-$platform
libraries=$build/libraries

install_packages "${build_packages[@]}"
[[ " $* " != *" spoke-hub "* ]] || install_web_tools
link_headers
unpack_sources libfmt-dev libmd4c-dev libqrcodegencpp-dev libyaml-cpp-dev ||
  die "apt could not fetch the libraries' sources"
case $platform in
  arm64) prepare_arm64 ;;
  windows) prepare_windows ;;
  macos) prepare_macos ;;
esac
configure "$build" "$compiler" "${options[@]}" \
  -DCMAKE_PROJECT_spoke_INCLUDE="$root/scripts/portable/cross.cmake"
compile "$build" --target "$@"
