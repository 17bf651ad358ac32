#!/usr/bin/env bash
# Usage: scripts/run.sh [ARGS]
#
# Builds Spoke, links spoke and spoke-hub into a directory on PATH, and runs `spoke up ARGS`.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

built=$root/build/bin

# A link to any checkout's build is one that this script made.
may_replace() {
  [[ ! -e $1 && ! -L $1 ]] || [[ $(readlink -- "$1") == */build/bin/"${1##*/}" ]]
}

# link_into DIRECTORY COMMAND_PREFIX
link_into() {
  local directory=$1 program
  for program in "${programs[@]}"; do
    may_replace "$directory/$program" || return
  done
  "$2" mkdir -p -- "$directory" || return
  for program in "${programs[@]}"; do
    "$2" ln -sfn -- "$built/$program" "$directory/$program" || return
  done
  say "Linked ${programs[*]} into $directory."
}

is_found_on_path() {
  local program
  for program in "${programs[@]}"; do
    [[ $(command -v "$program") -ef $built/$program ]] || return
  done
}

link_onto_path() {
  local directory
  for directory in "$HOME/.local/bin" "$HOME/bin" /usr/local/bin; do
    is_on_path "$directory" && mkdir -p -- "$directory" 2>/dev/null && [[ -w $directory ]] &&
      link_into "$directory" env && return
  done
  if is_on_path /usr/local/bin && [[ ! -w /usr/local/bin ]] && has sudo; then
    say "Using sudo to link ${programs[*]} into /usr/local/bin."
    link_into /usr/local/bin sudo
  fi
}

"$root/scripts/build.sh"
is_found_on_path || link_onto_path || true
hash -r
if ! is_found_on_path; then
  other=$(command -v spoke || echo nothing)
  say "On your PATH, \`spoke\` is $other. To use this build in another shell, run there:"
  say "  export PATH=$(printf '%q' "$built"):\"\$PATH\""
fi
exec "$built/spoke" up "$@"
