#!/usr/bin/env bash
# Usage: scripts/generate.sh [--check BIN]
#
# Writes docs/api.md and hub/web/client/src/api.ts from the catalogue in shared/api, and
# docs/commands.md from the programs' help. It builds them in build-test/ for that, so run
# scripts/test.sh once first.
#   --check BIN   only fail if those files differ from what the programs in BIN print
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

bin=$root/build-test/bin
case ${1:-} in
  -h | --help) usage && exit ;;
  --check) bin=${2:?--check needs a directory} ;;
  '') compile "$root/build-test" --target spoke spoke-hub ;;
  *) wrong_usage "$1" ;;
esac
mode=${1:-}

# generate FILE COMMAND... leaves a file that is up to date untouched, so that nothing is rebuilt.
generate() {
  local file=$root/$1 text
  text=$("${@:2}")
  cmp -s - "$file" <<<"$text" && return
  [[ $mode != --check ]] || die "$1 is out of date: run scripts/generate.sh"
  printf '%s\n' "$text" >"$file"
  say "Wrote $1"
}

# describe PROGRAM [WORD...] prints that command's help, and then that of each command under it.
describe() {
  local help word
  help=$(env -i HOME='~' "$bin/$1" "${@:2}" --help | grep -v '^  -h,--help' |
    sed -z 's/\nOptions:\n\n/\n/')
  printf '\n## %s\n\n~~~text\n%s\n~~~\n' "$*" "$help"
  while read -r word; do
    describe "$@" "$word"
  done < <(sed -nE 's/^  ([a-z][a-z0-9-]*)  +[A-Z].*/\1/p' <<<"$help")
}

command_reference() {
  printf '# Command reference\n\n<!-- Generated from --help by scripts/generate.sh. Do not edit. -->\n\n'
  printf 'A default is in [brackets]. A TIME has a unit, as in 30s, 10m, 2h or 7d.\n'
  describe spoke
  describe spoke-hub
}

generate docs/api.md "$bin/spoke-hub" api
generate hub/web/client/src/api.ts "$bin/spoke-hub" api --typescript
generate docs/commands.md command_reference
