#!/usr/bin/env bash
# Usage: scripts/campaign.sh [OPTION...]
#
# Runs real hubs and nodes under load while it injects faults, and then checks the history. It needs
# Linux, and root for the faults of disks. The exit code is 0 if the history is sound, and 1 if it breaks a rule.
#   --store sqlite|postgres   one hub on SQLite (the default), or several on a scratch PostgreSQL
#   --hubs N, --nodes N       3 on PostgreSQL; 20
#   --groups N                split the nodes into so many groups, each with faults of its own [1]
#   --rate N                  messages offered each second [500]
#   --seconds N               the faults last at least this long [60],
#   --faults N, --messages N  and until so many are injected, and so many acknowledged [0],
#   --most-seconds N          but no longer than this [7200]
#   --seed N                  decides the faults and the load [random, and printed]
#   --heartbeat SECONDS       of hubs and nodes; faults last up to six of these [1]
#   --patience SECONDS        how long anything may take once the faults are healed [180]
#   --bin DIR                 use the programs there, and not those of scripts/build.sh
#   --only KINDS              inject only these kinds of fault, with commas between
#   --upgrade-from DIR        begin with the programs of release 1.0.0 there, and upgrade in mid-run
#   --sabotage NAME           really break something, to see the checker object; docs/faults.md
#                             lists the names
#   --keep                    keep the history, logs and data, as a failure does; TMPDIR says where
#   --check FILE              only check this history
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/setup.sh"

build=yes
for argument in "$@"; do
  case $argument in
    -h | --help) usage && exit ;;
    --bin* | --check*) build=no ;;
    *postgres) install_packages libpq-dev postgresql ;;
    --sabotage*) install_packages sqlite3 ;;
  esac
done

[[ $build == no ]] || "$root/scripts/build.sh"
install_web_tools
npm --prefix "$root/hub/web" run --silent campaign
campaign=(node "$root/hub/web/dist/campaign/src/main.js" --bin "$root/build/bin" "$@")
if ((EUID == 0)) && [[ -e /dev/loop-control ]]; then
  install_packages e2fsprogs xfsprogs
  # Its mounts are its own, and end with it.
  exec unshare --mount "${campaign[@]}" --disks
fi
say "Leaving out power cuts, full disks and failing syncs, which need root and loop devices."
exec "${campaign[@]}"
