#!/usr/bin/env bash
# Usage: scripts/bench.sh [--quick] [--json] [--only NAMES] [--chart FILE]
#
# Builds Spoke and measures it beside NATS JetStream, on loopback, checking every delivery. It needs
# Linux. All of it takes over an hour and 20 GB in TMPDIR (/var/tmp), which must be a real disk.
# `cold` and `warm` install the pinned agent CLIs from npm (1 GB).
#   --quick        shorter rounds of relay and fanout alone, in under a minute once built
#   --json         print JSON in place of a table
#   --only NAMES   some of relay, synced, scattered, fanout, single, postgres, distant, mention,
#                  signing, notify, streams, isolation, cold, warm, connections, history,
#                  searchable, web, stalls, backlog, millions, crowd and change, with commas between
#   --chart FILE   also draw the ratios, as SVG
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

arguments=" $* "
[[ $arguments != *" -h "* && $arguments != *" --help "* ]] || { usage && exit; }

# Whether any of these workloads will run.
runs() {
  local name
  [[ $arguments == *" --quick "* || $arguments == *" --only"* ]] || return 0
  for name in "$@"; do
    [[ $arguments != *$name* ]] || return 0
  done
  return 1
}

# Debian 12's nats-server cannot sync before it acknowledges. Debian 13's can, and runs on both.
unpack_newer_nats() (
  [[ ! -e $tools/usr/sbin/nats-server-2.10 ]] || exit 0
  archive=$(apt_archives | awk '$2 !~ /-/ { print $1; exit }')
  # shellcheck disable=SC2317  # enter_private_apt calls it.
  apt_archives() { echo "$archive trixie main"; }
  enter_private_apt deb
  "${apt[@]}" download nats-server >&2
  dpkg-deb --extract nats-server_*.deb .
  install -D usr/sbin/nats-server "$tools/usr/sbin/nats-server-2.10"
)

beside=()
! runs postgres distant notify || beside=("$root/scripts/with-postgres.sh")
! runs cold warm || install_agent_clis
! runs web || has chromium || install_packages chromium
! runs synced || unpack_newer_nats
install_packages "${build_packages[@]}" "${run_packages[@]}" "${test_packages[@]}"
install_web_tools
PATH=$PATH:/usr/sbin:$tools/usr/sbin:$tools/conda/bin
! runs notify || has ntfy || install_deploy_tools
unpack_servers nats-server
configure_release -DSPOKE_BENCH=ON
compile "$root/build" --target spoke-bench

export TMPDIR=${TMPDIR:-/var/tmp}
exec "${beside[@]}" "$root/build/bin/spoke-bench" "$@"
