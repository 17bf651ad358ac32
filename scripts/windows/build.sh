#!/usr/bin/env bash
# The same as scripts/cross.sh windows [TARGET...].
[[ ${1:-} == -* ]] || set -- windows "$@"
exec "$(dirname -- "${BASH_SOURCE[0]}")/../cross.sh" "$@"
