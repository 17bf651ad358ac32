#!/usr/bin/env bash
# Usage: scripts/build.sh [--werror]
#
# Installs missing packages and leaves optimised build/bin/spoke and build/bin/spoke-hub. With
# apt, that spoke is one file, which needs only the C library, OpenSSL and libcurl.
#   --werror   treat warnings as errors
#
# CXX chooses the compiler (g++ by default), and CMAKE_BUILD_PARALLEL_LEVEL the number of jobs.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

werror=OFF
for argument in "$@"; do
  case $argument in
    -h | --help) usage && exit ;;
    --werror) werror=ON ;;
    *) wrong_usage "$argument" ;;
  esac
done

install_packages "${build_packages[@]}" "${run_packages[@]}"
install_web_tools
configure_release -DSPOKE_BENCH=OFF -DSPOKE_WERROR="$werror"
compile "$root/build"
