#!/usr/bin/env bash
# Usage: scripts/bench.sh [--quick] [--json] [--only NAMES] [--chart FILE]
#
# Builds Spoke and measures it beside NATS JetStream, on loopback, checking every delivery. It needs
# Linux. All of it takes over half an hour and 10 GB in TMPDIR (/var/tmp), which must be a real disk.
# `warm` installs the pinned agent CLIs from npm (1 GB).
#   --quick        shorter rounds of relay and fanout alone, in under a minute once built
#   --json         print JSON in place of a table
#   --only NAMES   some of relay, scattered, fanout, single, postgres, mention, signing, streams,
#                  isolation, warm, connections, history, searchable, stalls, backlog and soak, with
#                  commas between
#   --chart FILE   also draw the ratios, as SVG
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

beside=("$root/scripts/with-postgres.sh")
case " $* " in
  *" -h "* | *" --help "*) usage && exit ;;
  *postgres*) ;;
  *" --quick "* | *" --only"*) beside=() ;;
esac

case " $* " in
  *warm*) install_agent_clis ;;
  *" --quick "* | *" --only"*) ;;
  *) install_agent_clis ;;
esac
install_packages "${build_packages[@]}" "${run_packages[@]}" libgmock-dev libgtest-dev libsimdjson-dev
install_web_tools
PATH=$PATH:/usr/sbin:$tools/usr/sbin
unpack_servers nats-server
configure_release -DSPOKE_BENCH=ON
compile "$root/build" --target spoke-bench

export TMPDIR=${TMPDIR:-/var/tmp}
exec "${beside[@]}" "$root/build/bin/spoke-bench" "$@"
