#!/usr/bin/env bash
# Usage: scripts/generate.sh [--check SPOKE_HUB]
#
# Writes docs/api.md and hub/web/client/src/api.ts from the catalogue in shared/api. It builds
# spoke-hub in build-test/ for that, so run scripts/test.sh once first.
#   --check SPOKE_HUB   only fail if those files differ from what this program prints
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

hub=$root/build-test/bin/spoke-hub
case ${1:-} in
  -h | --help) usage && exit ;;
  --check) hub=${2:?--check needs a program} ;;
  '') compile "$root/build-test" --target spoke-hub ;;
  *) wrong_usage "$1" ;;
esac
mode=${1:-}

# generate FILE [FLAG...] leaves a file that is up to date untouched, so that nothing is rebuilt.
generate() {
  local file=$root/$1 text
  text=$("$hub" api "${@:2}")
  cmp -s - "$file" <<<"$text" && return
  [[ $mode != --check ]] || die "$1 is out of date: run scripts/generate.sh"
  printf '%s\n' "$text" >"$file"
  say "Wrote $1"
}

generate docs/api.md
generate hub/web/client/src/api.ts --typescript
