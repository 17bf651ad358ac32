#!/usr/bin/env bash
# Usage: scripts/with-postgres.sh scripts/checks/releases/record.sh BIN
#
# Keeps, in a folder beside this script, what later builds owe to the release whose test build is
# in BIN: its interface, what a hub and a node stored in a small team's day, and the hub's answers
# about that. The keys and tokens in it were made for this alone.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/../../setup.sh"

case ${1:--h} in -h | --help) usage && exit ;; esac
bin=$(realpath -e -- "$1")
version=$("$bin/spoke" --version)
out=$root/scripts/checks/releases/${version#spoke }
[[ ! -e $out ]] || die "$out exists, and what a release stored never changes"

work=$(mktemp -d)
trap 'jobs -p | xargs -r kill; wait; rm -rf "$work"' EXIT
cd "$work"
declare -A tokens
tls=127.0.0.1:0 http=127.0.0.1:0

spoke() {
  env -i PATH=/usr/bin:/bin SPOKE_HOME="$work/home" "$bin/spoke" "$@"
}

await() {
  for _ in {1..600}; do
    ! "$@" >/dev/null || return 0
    sleep 0.1
  done
  die "this never held: $*"
}

start_hub() {
  rm -f started
  "$bin/spoke-hub" serve --json --listen "$tls" --http-listen "$http" --approval-timeout 36500d \
    --invite-lifetime 36500d --ntfy none "$@" >started &
  hub=$!
  await test -s started
  tls=$(jq -r '.url | ltrimstr("https://")' started)
  http=$(jq -r '.httpUrl | ltrimstr("http://")' started)
}

stop_hub() {
  kill "$hub" && wait "$hub"
}

# call WHO METHOD [PARAMS]
call() {
  curl -sS --fail-with-body -H "Authorization: Bearer ${tokens[$1]:-}" -d "${3:-}" \
    "http://$http/api/$2" || die "$2 failed"
}

# holds FILTER WHO METHOD [PARAMS]
holds() {
  call "${@:2}" | jq -e "$1"
}

# The same, and the answer must stay the same for ever.
keep() {
  call "$@" | jq -c --arg caller "$1" --arg method "$2" --argjson params "${3:-"{}"}" \
    '{$caller, $method, $params, result: .}' >>calls
}

invite() {
  "$bin/spoke-hub" invite --data hub "$@"
}

admit() {
  tokens[$1]=$(call - invites.accept "{\"invite\":\"$(invite "${@:2}")\",\"name\":\"$1\"}" |
    jq -r .token)
}

# post WHO CHANNEL TEXT FILTER
post() {
  call "$1" messages.send "{\"channel\":\"$2\",\"text\":\"$3\"}" | jq -r "$4"
}

node_holds() {
  [[ -n $(sqlite3 home/node.db "$1") ]]
}

# People, and ada's machine.
start_hub --data hub
spoke join "$(invite --role admin)" --name ada >&2
admit ada --member ada
admit ben && admit gone && admit vi --role viewer && admit oz --role admin --workspace other
tokens[ci]=$(call ada keys.create '{"name":"ci"}' | jq -r .token)
open_invite=$(invite --role viewer)
{
  spoke agent add shout --cwd / --others read --description 'Says it louder' -- tr a-z A-Z
  spoke agent allow shout ci deny
  spoke agent add careful --cwd / -- cat
  spoke agent add slow --cwd / --others read -- sh -c 'printf finished; sleep 5; printf " alone"'
  spoke agent add broken --cwd / --others read -- false
  spoke tool add mirror --cwd / --others read -- cat
  spoke instructions set 'Be brief.'
} >&2

# Talk.
first='{"channel":"general","text":"Grüße, 世界 🙂 my_var @vi","idempotencyKey":"first"}'
second='{"channel":"general","text":"a typo","idempotencyKey":"second"}'
thread=$(call ben messages.send "$first" | jq -r .message.threadId)
edited=$(call ben messages.send "$second" | jq -r .message.id)
file=$(call ben artifacts.upload '{"name":"bytes.bin","data":"AAH/gAo="}' | jq -r .artifact.id)
{
  call ben messages.send \
    "{\"channel\":\"general\",\"threadId\":\"$thread\",\"text\":\"a file\",\"artifactIds\":[\"$file\"]}"
  call ben messages.edit "{\"messageId\":\"$edited\",\"text\":\"mended\"}"
  call ada messages.react "{\"messageId\":\"$edited\",\"emoji\":\"👍\"}"
  call ada messages.pin "{\"messageId\":\"$edited\"}"
  call ben messages.forward "{\"messageId\":\"$edited\",\"channel\":\"@ada\"}"
  call ben messages.delete "{\"messageId\":\"$(post ben general regretted .message.id)\"}"
  post gone general farewell . && call ada members.remove '{"member":"gone"}'
  post oz general elsewhere .
  call ben channels.create '{"name":"old"}' && post ben old "in an archive" .
  call ada channels.update '{"channel":"old","topic":"Done with","archived":true}'
  call ben unread.mark '{"channel":"general","seq":15}'
  call ada inbox.ack "$(call ada inbox.list | jq '{cursor}')"
} >/dev/null

# Runs, tools and tasks that have ended.
answered=$(post ben general '@shout hello' '.runs[0].id')
{
  call ben runs.wait "{\"runId\":\"$answered\"}"
  call ben runs.wait "{\"runId\":\"$(post ben @broken go '.runs[0].id')\"}"
  call ben tools.invoke '{"name":"mirror","args":{"n":1}}'
  call ada tools.deny '{"name":"mirror"}'
  call ben tasks.create '{"title":"Do it","body":"Well","links":{"branch":"fix"}}'
  call ci tasks.complete "$(call ci tasks.claim | jq '{taskId: .task.id, lease, note: "Done"}')"
  call ben tasks.create '{"title":"Some day","priority":9}'
} >/dev/null

# A change, triggers with a delivery, and a task that waits for another.
git init --quiet project
echo 'A project.' >project/README
git -C project add README
git -C project -c user.name=ada -c user.email=ada@example.invalid commit --quiet -m First
{
  spoke agent add fixer --cwd project --others write --isolate others -- sh -c 'echo More. >>README'
  spoke trigger create yearly 'Happy new year' --agent shout --cron '0 0 1 1 *' --timezone Asia/Tokyo
  spoke trigger pause yearly
  spoke trigger create hook 'It broke' --agent shout --webhook github --filter action=opened
  spoke agent allow shout hook read
} >&2
changed=$(post ben general '@fixer go' '.runs[0].id')
change=$(call ben runs.wait "{\"runId\":\"$changed\"}" | jq -er .run.change.artifactId)
{
  spoke trigger fire hook
  await holds 'all(.runs[]; .finishedAt)' ada runs.list
  spoke task create Afterwards --label docs \
    --depends-on "$(call ben tasks.list | jq -r '.tasks[] | select(.title == "Some day") | .id')"
  # A checkout's files name this directory, so they are not kept.
  spoke checkout clean --all
  spoke agent edit fixer --cwd /
} >&2

# What is under way: an approval, a run that ends while the hub is away, and an outbox.
waiting=$(post ben @careful 'may I?' '.runs[0].id')
await holds '.approvals[0]' ada approvals.list
approval=$(call ada approvals.list | jq -r '.approvals[0].id')
stop_hub
spoke send nowhere 'refused for good'
start_hub --data hub
await node_holds 'SELECT 1 FROM outbox WHERE refusal IS NOT NULL'
unreported=$(post ben @slow go '.runs[0].id')
await holds '.run.text == "finished"' ben runs.get "{\"runId\":\"$unreported\"}"
stop_hub
spoke send general 'from the outbox'
await node_holds 'SELECT 1 FROM journal WHERE last_report IS NOT NULL'
spoke stop >&2
start_hub --data hub
await holds '.nodes[0].online | not' ada nodes.list
queued=$(post ben general '@shout later' '.runs[0].id')

for method in members nodes agents keys invites approvals tasks audit inbox devices triggers; do
  keep ada "$method.list"
done
keep ben messages.send "$first" && keep ben messages.send "$second"
keep ben runs.list && keep ben unread.list && keep ben inbox.list && keep ben instructions.get
keep ben channels.list '{"includeArchived":true}' && keep vi channels.list
for channel in general old @ada; do keep ben messages.list "{\"channel\":\"$channel\"}"; done
keep oz messages.list '{"channel":"general"}'
keep vi threads.get "{\"threadId\":\"$thread\"}"
for query in 世界 my_var mended regretted; do keep ci messages.search "{\"query\":\"$query\"}"; done
keep ben artifacts.download "{\"artifactId\":\"$file\"}"
keep ben artifacts.download "{\"artifactId\":\"$change\"}"
keep ben tasks.get "$(call ben tasks.list | jq -c '{taskId: .tasks[0].id}')"
keep ben usage.list '{"days":36500}'
keep ben events.list '{"after":0}'
stop_hub

dump_sqlite() {
  sqlite3 "$1" .dump "SELECT 'PRAGMA user_version = ' || user_version || ';' FROM pragma_user_version"
}

mkdir kept
dump_sqlite hub/hub.db >kept/hub.sql
sqlite3 home/node.db "DELETE FROM facts WHERE name = 'port'" # Tests take a free one.
dump_sqlite home/node.db >kept/node.sql
# A node forgets runs after 30 days.
echo 'UPDATE journal SET created_at = unixepoch() * 1000;' >>kept/node.sql

database=$SPOKE_TEST_POSTGRES/postgres
"$bin/spoke-hub" migrate --data hub --to "$database" >&2
start_hub --database "$database"
call ben messages.search '{"query":"index"}' >/dev/null
stop_hub
"$SPOKE_TEST_POSTGRES_BIN/pg_dump" --no-owner --no-privileges "$database" |
  grep -Ev '^(--|\\(un)?restrict|$)' >kept/hub-postgres.sql

{
  for name in "${!tokens[@]}"; do printf '{"%s":"%s"}' "$name" "${tokens[$name]}"; done |
    jq -sc --arg invite "$open_invite" --arg approval "$approval" --arg waitingRun "$waiting" \
      --arg unreportedRun "$unreported" --arg queuedRun "$queued" '$ARGS.named + {tokens: add}' |
    sed 's/}$/,"calls":[/'
  sed '$!s/$/,/' calls
  echo ']}'
} >kept/answers.json
"$bin/print-interface" >kept/interface.json
mv kept "$out"
say "Recorded $out"
