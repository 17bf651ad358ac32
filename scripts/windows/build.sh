#!/usr/bin/env bash
# Usage: scripts/windows/build.sh [TARGET...]
#
# Leaves unoptimised Windows programs and their DLLs in build-windows/bin, for smoke.sh.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../setup.sh"

case ${1:-} in
  -h | --help) usage && exit ;;
  -*) wrong_usage "$1" ;;
esac
exec "$root/scripts/cross.sh" windows "$@"
