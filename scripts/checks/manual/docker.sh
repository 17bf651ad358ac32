#!/usr/bin/env bash
# Stands for `docker` in the share scripts' tests. It knows only the Compose commands that they use,
# and runs each service as a process on loopback. The test sets the hub's SPOKE_* variables, and:
#   STATE         a directory for each service's pid and log
#   CLOUDFLARED   the stand-in cloudflared
#   METRICS       the address that plays cloudflared:20241
set -euo pipefail

is_up() {
  [[ -e $STATE/$1.pid ]] && grep -qs '^State:.[^Z]' "/proc/$(<"$STATE/$1.pid")/status"
}

# start SERVICE COMMAND... A container is in no session of the script's.
start() {
  local service=$1
  shift
  is_up "$service" && return
  setsid "$@" </dev/null &>"$STATE/$service.log" &
  echo $! >"$STATE/$service.pid"
  echo "Container spoke-$service-1 Started"
}

remove() {
  ! is_up "$1" || kill "$(<"$STATE/$1.pid")"
  while is_up "$1"; do sleep 0.02; done
  echo "Container spoke-$1-1 Removed"
}

[[ $1 == compose && $2 == --file && -f $3 ]] || exit 64
shift 3
case $* in
  'up --detach --wait hub')
    start hub spoke-hub serve --json
    until grep -qs httpUrl "$STATE/hub.log"; do
      is_up hub
      sleep 0.02
    done
    ;;
  '--profile tunnel up --detach --no-deps cloudflared')
    start cloudflared "$CLOUDFLARED" tunnel --metrics "$METRICS" --grace-period 2s \
      --url "http://$SPOKE_HTTP_LISTEN"
    ;;
  '--profile tunnel rm --stop --force cloudflared') remove cloudflared ;;
  'exec hub '*)
    is_up hub
    shift 2
    # As with Docker, a signal to the client does not reach the command.
    setsid --fork --wait "${@/#cloudflared:20241/$METRICS}"
    ;;
  down) remove cloudflared && remove hub ;;
  *) echo "the stand-in does not know: $*" >&2 && exit 64 ;;
esac
