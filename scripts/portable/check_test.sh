#!/usr/bin/env bash
# Tries check.sh on three small programs.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../setup.sh"

scratch=$(mktemp -d)
trap 'rm -r -- "$scratch"' EXIT

# check_calling FUNCTION [LINKER_FLAG...]
check_calling() {
  cc -x c -o "$scratch/program" - "${@:2}" <<<"int $1(void); int main(void) { return $1(); }"
  "$root/scripts/portable/check.sh" "$scratch/program" 2>&1
}

# refused TEXT FUNCTION [LINKER_FLAG...]
refused() {
  local said
  ! said=$(check_calling "${@:2}") || die "a program that calls $2 passed"
  [[ $said == *"$1"* ]] || die "expected \"$1\" in: $said"
}

check_calling curl_version -lcurl
refused libsqlite3 sqlite3_libversion_number -lsqlite3
refused arc4random@GLIBC_2.36 arc4random
