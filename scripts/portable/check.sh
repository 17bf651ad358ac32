#!/usr/bin/env bash
# Usage: scripts/portable/check.sh PROGRAM
#
# Fails if a Linux program needs any library but the C library, OpenSSL and libcurl, or a glibc
# newer than Ubuntu 22.04's.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../setup.sh"

case ${1:-} in
  -h | --help) usage && exit ;;
  '' | -*) wrong_usage "${1:-}" ;;
esac
oldest_glibc=2.35
facts=$(LC_ALL=C readelf --wide --dynamic --dyn-syms -- "$1")

libraries=$(sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p' <<<"$facts")
others=$(grep -vE '^(ld-linux[^.]*|lib(c|m|ssl|crypto|curl))\.so\.' <<<"$libraries") || true
[[ -z $others ]] || die "$1 needs more libraries: ${others//$'\n'/ }"

newest=$({ echo "$oldest_glibc" && sed -n 's/.*@GLIBC_\([0-9.]*\).*/\1/p' <<<"$facts"; } |
  sort --version-sort | tail -n 1)
[[ $newest == "$oldest_glibc" ]] ||
  die "$1 needs a glibc newer than $oldest_glibc: $(grep -o "[^ ]*@GLIBC_$newest" <<<"$facts")"
say "$1 needs glibc $oldest_glibc at most, and only ${libraries//$'\n'/ }"
