import assert from "node:assert/strict";
import { test } from "node:test";

import { Checker, type Verdict } from "../src/checker/check.js";
import { answerOf, textOf, type Entry, type Op, type RunSeen } from "../src/history.js";
import { digestOf } from "../src/readers.js";

const VIEWS = ["log", "hub-0"];

function write(n: number, op: Op, seq?: number, subject?: string): Entry[] {
  return [
    { type: "invoke", n, op, subject },
    { type: "outcome", n, outcome: "acknowledged", seq },
  ];
}

function stored(n: number, seq: number, text = textOf(n)): Entry[] {
  return VIEWS.map((view) => ({ type: "stored", view, seq, id: `m${String(n)}`, text }));
}

function run(id: string, n: number, status: string, text: string, error?: string): Entry[] {
  const seen = { type: "run", id, node: "node-0", messageId: `m${String(n)}` } as const;
  return [
    ...stored(n, n, `@agent-0 ${textOf(n)}`),
    { type: "executed", id },
    { type: "run-event", id, event: "run.started" },
    { type: "run-event", id, event: "assistant.delta", delta: text },
    { type: "run-event", id, event: `run.${status}` },
    ...VIEWS.map((view): RunSeen => ({ ...seen, view, status, text, error })),
  ];
}

function read(reader: string, ...seqs: number[]): Entry {
  return { type: "read", reader, events: seqs.map((seq) => [seq, seq + 100]) };
}

/** Writes 1 to 6 are stored at those seqs. The outcome of 7 is unknown, and 8 is refused. */
function sound(): Entry[] {
  return [
    ...write(1, "send", 1),
    ...write(2, "send", 2),
    ...write(3, "ask", 3),
    ...write(4, "ask", 4),
    ...write(5, "ask", 5),
    ...write(6, "task", 6),
    { type: "invoke", n: 7, op: "send" },
    { type: "outcome", n: 7, outcome: "unknown" },
    { type: "invoke", n: 8, op: "send" },
    { type: "outcome", n: 8, outcome: "refused" },
    ...write(9, "cancel", undefined, "stopped"),
    { type: "lease", id: "t", lease: "7" },
    ...write(10, "complete", undefined, "t"),
    { type: "fault", kind: "kill-node", target: "node-0", at: "" },
    read("a", 1, 2, 3),
    read("b", 1, 2),
    read("b", 3),
    ...[1, 2, 6].flatMap((n) => stored(n, n)),
    ...run("done", 3, "completed", answerOf("done")),
    { type: "reply", runId: "done", text: answerOf("done") },
    ...run("stopped", 4, "cancelled", "stopped:1"),
    ...run("killed", 5, "failed", "", "interrupted"),
    { type: "task-event", id: "t", event: "task.claimed" },
    { type: "task-event", id: "t", event: "task.completed" },
    ...VIEWS.map((view): Entry => ({ type: "task", view, id: "t", status: "completed" })),
    { type: "end", seq: 3, views: VIEWS, readers: ["a", "b"] },
  ];
}

type Doctor = (history: Entry[]) => Entry[];
type Pattern = Record<string, unknown>;

function matches(entry: Entry, pattern: Pattern): boolean {
  return Object.entries(pattern).every(([key, value]) => (entry as Pattern)[key] === value);
}

function add(...entries: Entry[]): Doctor {
  return (history) => [...history, ...entries];
}

function swap(pattern: Pattern, by: (entry: Entry) => Entry[]): Doctor {
  return (history) => history.flatMap((entry) => (matches(entry, pattern) ? by(entry) : entry));
}

const drop = (pattern: Pattern) => swap(pattern, () => []);
const repeat = (pattern: Pattern) => swap(pattern, (entry) => [entry, entry]);
const change = (pattern: Pattern, to: Pattern) => swap(pattern, (entry) => [{ ...entry, ...to }]);

const overtaken: Entry[] = [
  { type: "invoke", n: 11, op: "send" },
  { type: "invoke", n: 12, op: "send" },
  { type: "outcome", n: 11, outcome: "acknowledged", seq: 12, connection: 1 },
  { type: "outcome", n: 12, outcome: "acknowledged", seq: 11, connection: 1 },
  ...stored(11, 12),
  ...stored(12, 11),
];

const steer = (id: string) => [...write(11, "steer", 11, id), ...stored(11, 11)];
const nextRun = [
  ...run("next", 11, "completed", answerOf("next")).filter(({ type }) => type !== "stored"),
  { type: "reply", runId: "next", text: answerOf("next") } as const,
];
const delivery = (runId: string): Entry[] => [
  { type: "invoke", n: 11, op: "deliver" },
  { type: "outcome", n: 11, outcome: "acknowledged", runId },
];

function changed(id: string, seq: number, ...lines: string[]): Entry {
  return { type: "change", id, seq, threadId: "thread", lines };
}

/** The run `killed` fails for want of room, after a fault that began before it was asked for. */
function afterFullDisk(isHealedFirst: boolean): Doctor {
  const fault = { type: "fault", kind: "full-disk-node", target: "node-0", at: "" } as const;
  const healed = { ...fault, type: "healed" } as const;
  return (history) => [
    ...(isHealedFirst ? [fault, healed] : [fault]),
    ...change(
      { error: "interrupted" },
      { error: "disk_full" },
    )(swap({ type: "fault" }, () => (isHealedFirst ? [] : [healed]))(history)),
  ];
}

const done = { type: "run", id: "done" };
const cases: Record<string, Record<string, Doctor>> = {
  lost: {
    "a message that one hub lacks": drop({ type: "stored", id: "m2", view: "hub-0" }),
    "a task that is nowhere": drop({ type: "stored", id: "m6" }),
    "a message that a node queued": add(...write(11, "post")),
    "a mention without a run": add(...write(11, "ask", 11), ...stored(11, 11)),
    "a thread's earlier work": add(changed("killed", 5), changed("done", 3, "earlier")),
    "a correction that became no run": add(...steer("done")),
    "an acknowledged completion": change({ type: "task" }, { status: "failed" }),
  },
  doubled: {
    "a message stored twice": add(...stored(2, 20)),
    "a write of unknown outcome stored twice": add(...stored(7, 20), ...stored(7, 21)),
    "a run for a correction to a cancelled one": add(...steer("stopped"), ...nextRun),
    "a webhook with two runs": add(...delivery("done"), ...delivery("stopped")),
    "a trigger's run for no webhook": change(done, { byTrigger: true }),
    "a repeat acknowledged elsewhere": add(...write(2, "send", 20)),
  },
  phantom: {
    "a refused write that is stored": add(...stored(8, 20)),
    "a message that nobody sent": add(...stored(99, 20)),
  },
  garbled: { "a changed text": change({ id: "m1" }, { text: "write 1 ??" }) },
  moved: { "a write at another seq": change({ id: "m2" }, { seq: 20 }) },
  reordered: {
    "a write before one that was already acknowledged": add(...stored(7, 6)),
    "one connection's writes": add(...overtaken),
  },
  diverged: {
    "another event at one seq": add({ type: "read", reader: "c", events: [[1, 999]] }),
    "a write that only one view has": add(...stored(7, 20).slice(1)),
  },
  gap: {
    "a skipped event": add(read("a", 5)),
    "a replaceable one that nothing has replaced": add(
      { type: "replaceable", seq: 2, subject: "t" },
      read("c", 1, 3),
    ),
    "a late start": add(read("c", 2)),
    "one that others got, before a replaceable one": add(
      { type: "replaceable", seq: 3, subject: "t" },
      read("c", 1, 3),
    ),
  },
  repeated: { "an event given twice": add(read("a", 3)) },
  stuck: { "a reader short of the end": drop({ type: "read", reader: "b" }) },
  crashed: { "a program's end": add({ type: "trouble", rule: "crashed", what: "hub-0" }) },
  "executed-twice": {
    "two processes": repeat({ type: "executed", id: "killed" }),
    "a change that shows a second process": add(changed("done", 3, "done")),
    "two starts": repeat({ id: "done", event: "run.started" }),
  },
  "no-final-state": {
    "a run that one hub still runs": change({ ...done, view: "hub-0" }, { status: "running" }),
    "a webhook's run that is nowhere": add(...delivery("nowhere")),
    "a task left running": change({ type: "task", view: "hub-0" }, { status: "running" }),
    "a run that outlives its cancel": swap({ ...done, view: "log" }, (entry) => [
      { ...entry, view: "cancel", status: "running" } as Entry,
      entry,
    ]),
  },
  "two-final-states": {
    "hubs that disagree": change({ ...done, view: "hub-0" }, { status: "cancelled" }),
    "two last events": repeat({ event: "run.completed" }),
    "a task that ends twice": repeat({ event: "task.completed" }),
  },
  "untrue-outcome": {
    "completed, but never executed": drop({ type: "executed", id: "done" }),
    "a change unsaved on a sound disk": change(
      { type: "executed", id: "done" },
      { type: "unsaved" },
    ),
    "executed, but never started": drop({ id: "done", event: "run.started" }),
    "a delta doubled": repeat({ id: "done", event: "assistant.delta" }),
    "an answer cut short": (history) =>
      change(done, { text: "done" })(
        change({ delta: answerOf("done") }, { delta: "done" })(history),
      ),
    "no reply": drop({ type: "reply" }),
    "two replies": repeat({ type: "reply" }),
    "a reply to a cancelled run": add({ type: "reply", runId: "stopped", text: "" }),
    "out of room, after room was made": afterFullDisk(true),
    "cancelled by nobody": drop({ n: 9 }),
    "interrupted, though only a hub was killed": change({ type: "fault" }, { kind: "kill-hub" }),
    "interrupted by a kill before it was asked for": (history) => [
      ...history.filter(({ type }) => type === "fault"),
      ...drop({ type: "fault" })(history),
    ],
  },
  "two-holders": {
    "one lease given twice": repeat({ type: "lease" }),
    "a claim of a held task": repeat({ event: "task.claimed" }),
    "two completions": add(...write(11, "complete", undefined, "t")),
  },
  incomplete: {
    "webhooks that start nothing": add(
      ...Array.from({ length: 20 }, (_, i) => write(11 + i, "deliver")).flat(),
    ),
    "a history that stops early": drop({ type: "end" }),
    "a history in which nothing happened": () => [
      { type: "end", seq: 0, views: VIEWS, readers: ["a"] },
    ],
  },
};

function check(history: Iterable<Entry>): Verdict {
  const checker = new Checker();
  for (const entry of history) checker.take(entry);
  return checker.finish();
}

function brokenIn(history: Entry[]): string[] {
  return Object.keys(check(history).broken);
}

void test("passes a sound history, whichever way a write of unknown outcome went", () => {
  assert.deepEqual(brokenIn(sound()), []);
  assert.deepEqual(brokenIn([...sound(), ...stored(7, 20)]), []);
});

void test("passes a correction's run, a repeated webhook, and a run that a full disk fails", () => {
  assert.deepEqual(brokenIn(add(...steer("done"), ...nextRun)(sound())), []);
  assert.deepEqual(brokenIn(add(...delivery("done"), ...delivery("done"))(sound())), []);
  assert.deepEqual(brokenIn(afterFullDisk(false)(sound())), []);
});

for (const [rule, doctors] of Object.entries(cases)) {
  for (const [name, doctor] of Object.entries(doctors)) {
    void test(`finds ${rule}: ${name}`, () => {
      const broken = brokenIn(doctor(sound()));
      assert.ok(broken.includes(rule), `it found: ${broken.join(", ")}`);
    });
  }
}

void test("tells events apart by their content, and not by the order of their keys", () => {
  const digest = (message: { id: string; seq: number; text: string }) =>
    digestOf({
      seq: 1,
      event: "message.created",
      at: "",
      payload: { message: { ...message, author: { kind: "member" } } },
    });
  assert.equal(digest({ id: "m", seq: 1, text: "a" }), digest({ text: "a", seq: 1, id: "m" }));
  assert.notEqual(digest({ id: "m", seq: 1, text: "a" }), digest({ id: "m", seq: 1, text: "b" }));
});

// package.json runs this file with a heap that a record for each message would overflow.
void test("finds the one message that is lost among a million", () => {
  function* history(): Generator<Entry> {
    yield* sound();
    for (let n = 11; n <= 1_000_010; n++) {
      yield* write(n, "send", n);
      yield read("a", n - 7);
      if (n !== 777_777) yield* stored(n, n);
    }
  }
  const { broken, acknowledged } = check(history());
  assert.equal(acknowledged.send, 1_000_002);
  assert.deepEqual(Object.keys(broken), ["lost"]);
  assert.equal(broken.lost?.count, 1);
  assert.match(broken.lost.examples[0] ?? "", /777777/);
});
