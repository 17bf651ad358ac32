#!/usr/bin/env bash
# Usage: scripts/windows/smoke.sh [--linux DIR] [--windows DIR] [CHECK...]
#
# Runs spoke.exe under Wine against real Linux programs, on loopback and in a Wine prefix of its
# own. It builds both sets of programs, and installs Wine and Node.js for Windows.
#   --linux DIR, --windows DIR   take the programs from there, and do not build them
#   CHECK                        run only these, named as in the output
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../setup.sh"

patience=120
nodejs=$root/build-windows/libraries/nodejs
windows_home='C:\spøke 家'
roots='HKCU\Software\Microsoft\SystemCertificates\Root\Certificates'
# shellcheck disable=SC1003  # The backslashes are meant.
awkward=('' 'two words' '{"k":"a b","n":[1]}' '"&echo INJECTED&"' 'a&b|c>d<e^f(g)' '!PATH!' 'x\"y'
  'ends in \' 'a=b,c;d' '*' 'žluť 家 🙂')

on_linux() { SPOKE_HOME=$scratch/linux "$linux/spoke" "$@"; }
on_windows() { SPOKE_HOME=$windows_home wine "$windows/spoke.exe" "$@"; }

expect() {
  [[ $1 == "$2" ]] || die "expected: ${2:0:400}"$'\n'"but got:  ${1:0:400}"
}

# refuses TEXT COMMAND...: the command fails, and says that.
refuses() {
  local said
  ! said=$("${@:2}" 2>&1) || die "this did not fail: ${*:2}"
  [[ $said == *"$1"* ]] || die "expected \"$1\" in: $said"
}

await() {
  local deadline=$((SECONDS + patience))
  until "$@"; do
    ((SECONDS < deadline)) || die "waited in vain for: $*"
    sleep 0.1
  done
}

is_open() { (: <>"/dev/tcp/127.0.0.1/$1") 2>/dev/null; }
is_closed() { ! is_open "$1"; }
as_json() { jq --null-input --compact-output '$ARGS.positional' --args "$@"; }

# add_agent NAME MODE [ARGUMENT...]
add_agent() {
  on_windows agent add "$1" --others read -- node agent.mjs "${@:2}" >/dev/null
}

# start_hub NAME [FLAG...] leaves an admin's invite in $link.
start_hub() {
  "$linux/spoke-hub" serve --json --data "$scratch/$1" --listen 127.0.0.1:0 \
    --http-listen 127.0.0.1:0 "${@:2}" >"$scratch/$1.json" 2>"$scratch/$1.log" &
  hubs+=($!)
  await test -s "$scratch/$1.json"
  link=$("$linux/spoke-hub" invite --data "$scratch/$1" --role admin)
  [[ $link == https://* ]] || die "the hub's link is not over TLS"
}

# Starts a run whose grandchild listens on $port, and leaves the asking program in $asker.
start_lasting_run() {
  rm -f port
  add_agent "$1" stay
  on_linux ask "$1" go >/dev/null 2>&1 &
  asker=$!
  await test -e port
  port=$(<port)
  is_open "$port" || die "the grandchild does not listen"
}

joins_over_tls() {
  start_hub hub
  on_linux join "$link" --name ada >/dev/null
  on_windows join "$(on_linux invite --json 2>/dev/null | jq -r .url)" --name ben >/dev/null
  # Wine shows a rule for everyone as the permissions of others.
  expect "$(find "$drive/spøke 家" "$drive/spøke 家/node.db" -maxdepth 0 -perm /o=rwx -printf '%p')" ''
  test -e "$drive/spøke 家/node.db"
}

answers_as_a_command_agent() {
  add_agent shout shout
  expect "$(on_linux ask shout 'héllo from linux')" 'HÉLLO FROM LINUX'
  # More than a pipe holds, each way.
  expect "$(printf 'a%.0s' {1..200000} | on_linux ask shout -)" "$(printf 'A%.0s' {1..200000})"
  add_agent fails fail
  refuses 'exited with code 3' on_linux ask fails go
}

keeps_bytes_as_they_are() {
  add_agent hex hex
  expect "$(printf 'a\r\nb\032\nc' | on_windows ask hex - | cat)" 610d0a621a0a63
  expect "$(on_windows ask shout $'ž\n家' | cat)" $'Ž\n家'
}

passes_arguments_to_a_program() {
  local words=("${awkward[@]}" '%PATH%' $'two\nlines')
  add_agent direct arguments "${words[@]}"
  expect "$(on_linux ask direct go)" "$(as_json "${words[@]}")"
}

passes_arguments_through_a_shim() {
  on_windows agent add shim --others read -- shim "${awkward[@]}" >/dev/null
  expect "$(on_linux ask shim go)" "$(as_json "${awkward[@]}")"
  on_windows agent edit shim -- shim '%PATH%' >/dev/null
  refuses 'cmd.exe cannot be given' on_linux ask shim go
}

sends_and_fetches_files() {
  local id
  head -c 100000 /dev/urandom >'dåta.bin'
  id=$(on_windows send general look --attach 'dåta.bin' --json | jq -r '.message.artifacts[0].id')
  mv 'dåta.bin' sent.bin
  on_windows artifact get "$id" >/dev/null
  cmp sent.bin 'dåta.bin'
  refuses 'cannot write' on_windows artifact get "$id"
}

serves_mcp() {
  local request='{"jsonrpc":"2.0","id":1,"method":"tools/list"}'
  expect "$(on_windows mcp <<<"$request" | jq '.result.tools | length > 0')" true
}

keeps_a_run_from_acting_as_owner() {
  add_agent poser pose stop
  [[ $(on_linux ask poser go) == *"only the machine's owner"* ]] || die "a run was the owner"
}

ends_what_a_run_leaves() {
  rm -f port
  add_agent leaver leave
  on_linux ask leaver go >/dev/null
  port=$(<port)
  is_closed "$port" || die "the grandchild outlived its run"
}

cancelling_ends_a_grandchild() {
  start_lasting_run cancelled
  on_linux run cancel "$(on_linux run list --json |
    jq -r '.runs[] | select(.agent == "cancelled").id')" >/dev/null
  ! wait "$asker" || die "a cancelled run completed"
  await is_closed "$port"
}

killing_the_node_ends_a_grandchild() {
  start_lasting_run orphaned
  wine taskkill /f /pid "$(on_windows status --json | jq .pid)" >/dev/null
  await is_closed "$port"
  expect "$(on_windows status --json | jq .running)" false
  expect "$(on_windows ask shout again | cat)" AGAIN
  ! wait "$asker" || die "an interrupted run completed"
}

# An entry of the registry's certificate store: property 32, encoding 1, the length and the DER.
trust_in_windows() {
  local der size sum
  der=$(openssl x509 -in "$1" -outform DER | od -An -v -tx1 | tr -d ' \n')
  size=$((${#der} / 2))
  sum=$(openssl x509 -in "$1" -noout -fingerprint -sha1 | sed 's/.*=//; s/://g')
  wine reg add "$roots\\$sum" /v Blob \
    /t REG_BINARY /f /d "$(printf '2000000001000000%02x%02x0000%s' $((size % 256)) \
      $((size / 256)) "$der")" >/dev/null
}

trusts_what_windows_trusts() {
  local name windows_home='C:\second'
  openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=authority -keyout ca.key -out ca.pem 2>/dev/null
  for name in invited served; do
    openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -CA ca.pem -CAkey ca.key \
      -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE \
      -keyout "$name.key" -out "$name.pem" 2>/dev/null
  done
  # The link pins the first certificate, so only the authority can vouch for the second.
  start_hub signed --tls-cert invited.pem --tls-key invited.key
  kill "${hubs[-1]}" && wait "${hubs[-1]}"
  rm "$scratch/signed.json"
  local first=$link url
  start_hub signed --tls-cert served.pem --tls-key served.key
  url=$(jq -r .url "$scratch/signed.json")
  link=https://localhost:${url##*:}/${first#https://*/}
  # Wine's Schannel checks no authority, so only the node's own connection can show a refusal.
  trust_in_windows ca.pem
  on_windows join "$link" --name cy >/dev/null
  on_windows call channels.list | jq -e '.channels | length > 0' >/dev/null
  on_windows stop >/dev/null
  wine reg delete "$roots" /f >/dev/null
  on_windows outbox >/dev/null # It starts the node.
  await grep -q 'nothing was sent' "$drive/second/node.log"
  on_windows stop >/dev/null
}

runs_a_hub() {
  local windows_home='C:\third' up
  on_windows up --json --name di --listen 127.0.0.1:0 --http-listen 127.0.0.1:0 >up.json &
  up=$!
  await test -s up.json
  add_agent local shout
  link=$(on_windows invite --json 2>/dev/null | jq -r .url)
  SPOKE_HOME=$scratch/guest "$linux/spoke" join "$link" --name ed >/dev/null
  expect "$(SPOKE_HOME=$scratch/guest "$linux/spoke" ask local 'to windows')" 'TO WINDOWS'
  port=$(jq -r '.url | split(":")[-1]' up.json)
  refuses 'cannot listen' wine "$windows/spoke-hub.exe" serve --data 'C:\rival' \
    --listen "127.0.0.1:$port" --http-listen 127.0.0.1:0
  on_windows stop >/dev/null
  wait "$up"
  is_closed "$port" || die "the hub outlived spoke up"
}

# Leaves the port of the share's cloudflared in $port.
start_sharing() {
  local url=https://stand-in.trycloudflare.com
  on_windows share --yes --detach --name fay --listen 127.0.0.1:0 --http-listen 127.0.0.1:0 \
    >url.txt 2>"$scratch/share.log"
  expect "$(<url.txt)" "$url"
  expect "$(on_windows share --status)" "$url"
  grep -qF "$url/join#" "$scratch/share.log" || die "the invite is not through the tunnel"
  port=$(<port)
  is_open "$port" || die "cloudflared does not listen"
}

shares_a_hub() {
  local windows_home='C:\shared hub'
  start_sharing
  on_windows share --stop >/dev/null
  is_closed "$port" || die "cloudflared outlived the share"
  start_sharing
  wine taskkill /f /pid "$(on_windows share --status --json | jq .pid)" >/dev/null
  await is_closed "$port"
  refuses 'not being shared' on_windows share --status
}

node_runs() { [[ $(on_windows status --json | jq .running) == true ]]; }

# Wine has no Task Scheduler, so this runs what the task would.
runs_the_script_of_the_service() {
  local windows_home='C:\R & D 100%' script
  on_windows join "$(on_linux invite --json 2>/dev/null | jq -r .url)" --name gus --no-start >/dev/null
  on_windows service install --dry-run --json |
    jq -j '.files | to_entries[] | select(.key | endswith(".cmd")).value' >service.cmd
  wine cmd /d /v:off /c '.\service.cmd' >/dev/null &
  script=$!
  await node_runs
  on_windows stop >/dev/null
  wait "$script"
}

stops() {
  on_windows stop >/dev/null
  expect "$(on_windows status --json | jq .running)" false
}

# The shim is laid out as npm's are, with a POSIX script of the bare name beside it.
prepare_drive() {
  # Otherwise the server ends with its last program, and fails one that is just then starting.
  mkdir "$WINEPREFIX"
  wineserver --persistent
  wine wineboot --init >/dev/null 2>&1
  wine winecfg -v win10
  mkdir -p "$drive/my project" "$drive/npm (x86) & co"
  cp "$root/scripts/windows/agent.mjs" "$drive/my project"
  cp "$nodejs/node.exe" "$drive/npm (x86) & co"
  echo '#!/bin/sh' >"$drive/npm (x86) & co/shim"
  printf '@echo off\r\n"%%~dp0node.exe" agent.mjs arguments %%*\r\n' >"$drive/npm (x86) & co/shim.cmd"
  sed s/arguments/cloudflared/ "$drive/npm (x86) & co/shim.cmd" >"$drive/npm (x86) & co/cloudflared.cmd"
  cd "$drive/my project"
}

clean_up() {
  local status=$? home
  ((status == 0)) || tail -n 20 "$scratch"/*.log "$drive"/*/node.log >&2 || true
  for home in linux guest; do SPOKE_HOME=$scratch/$home "$linux/spoke" stop >/dev/null || true; done
  wineserver --kill || true # Only the programs of our own prefix.
  kill "${hubs[@]}" 2>/dev/null || true
  wait
  rm -rf "$scratch"
}

linux='' windows='' checks=() hubs=()
while (($# > 0)); do
  case $1 in
    -h | --help) usage && exit ;;
    --linux) linux=$(realpath -e -- "${2:?--linux needs a directory}") && shift ;;
    --windows) windows=$(realpath -e -- "${2:?--windows needs a directory}") && shift ;;
    *) if declare -F -- "$1" >/dev/null; then checks+=("$1"); else wrong_usage "$1"; fi ;;
  esac
  shift
done
((${#checks[@]} > 0)) || checks=(
  joins_over_tls answers_as_a_command_agent keeps_bytes_as_they_are passes_arguments_to_a_program
  passes_arguments_through_a_shim sends_and_fetches_files serves_mcp
  keeps_a_run_from_acting_as_owner ends_what_a_run_leaves cancelling_ends_a_grandchild
  killing_the_node_ends_a_grandchild stops trusts_what_windows_trusts runs_a_hub shares_a_hub
  runs_the_script_of_the_service
)

install_packages jq openssl wine wine64
[[ -n $linux ]] || { "$root/scripts/build.sh" && linux=$root/build/bin; } || exit
[[ -n $windows ]] || { "$root/scripts/windows/build.sh" && windows=$root/build-windows/bin; } || exit
[[ -e $nodejs/node.exe ]] || micromamba create --yes --prefix "$nodejs" --platform win-64 \
  --override-channels --channel conda-forge nodejs=22 >&2

scratch=$(mktemp -d)
drive=$scratch/wine/drive_c
trap clean_up EXIT
unset "${!SPOKE_@}" SSL_CERT_FILE DISPLAY
# Without the overrides, a new prefix offers to download .NET and a browser, and adds desktop menus;
# and a program that crashes waits in the debugger, or exits with 0.
export SPOKE_BEACON=none
export WINEPREFIX=$scratch/wine WINEDEBUG=${WINEDEBUG:--all} WINEPATH='C:\npm (x86) & co' \
  WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' LC_ALL=C.UTF-8
prepare_drive
for check in "${checks[@]}"; do
  say "== $check"
  "$check"
done
say "All ${#checks[@]} checks passed."
