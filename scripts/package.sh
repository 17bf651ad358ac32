#!/usr/bin/env bash
# Usage: scripts/package.sh [--native]
#
# Builds Spoke, and leaves a .deb and a .tar.gz for this release of this system in build/packages/.
# On Debian 12 for x86-64 it also builds `spoke` for arm64 and, with micromamba, for Windows. Those
# go beside spoke-hub, in build/bin and in the packages, and the hub hands them out.
#   --native   leave out the other platforms
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

native=false
for argument in "$@"; do
  case $argument in
    -h | --help) usage && exit ;;
    --native) native=true ;;
    *) wrong_usage "$argument" ;;
  esac
done
for_arm64=$root/build/bin/spoke-linux-arm64.gz
for_windows=$root/build/bin/spoke-windows-x86_64.zip

add_other_platforms() {
  can_cross_compile || { say "Leaving out arm64 and Windows, which need Debian 12 for x86-64." && return; }
  "$root/scripts/cross.sh" --optimised arm64 spoke
  "$root/scripts/portable/check.sh" "$root/build-arm64/bin/spoke"
  install_packages qemu-user
  qemu-aarch64 -L "$root/build-arm64/libraries/root" "$root/build-arm64/bin/spoke" --version >&2
  gzip --no-name <"$root/build-arm64/bin/spoke" >"$for_arm64"

  has micromamba || { say "Leaving out Windows, which needs micromamba." && return; }
  "$root/scripts/cross.sh" --optimised windows spoke
  (cd "$root/build-windows/bin" && cmake -E tar cf "$for_windows" --format=zip -- spoke.exe *.dll)
}

install_packages "${packaging_packages[@]}"
"$root/scripts/build.sh"
rm -rf -- "$root/build/packages" "$for_arm64" "$for_windows"
$native || add_other_platforms
generators=TGZ
! has dpkg-shlibdeps || generators+=';DEB'
cpack --config "$root/build/CPackConfig.cmake" -G "$generators" >&2
