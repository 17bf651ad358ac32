import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import type { Verdict } from "../src/checker/check.js";

const bin = process.env.SPOKE_BIN ?? "";
if (!bin) throw new Error("SPOKE_BIN must name the directory of the built programs");

const canMount = process.getuid?.() === 0 && existsSync("/dev/loop-control");
const withDisks = { skip: !canMount && "disks need root and loop devices" };

/** The rules that a small campaign finds broken, in real programs that are sabotaged. */
function brokenBy(sabotage: string, ...flags: string[]): string[] {
  const main = fileURLToPath(new URL("../src/main.js", import.meta.url));
  const size = ["--nodes", "1", "--rate", "100", "--seconds", "1"];
  const directory = mkdtempSync(join(tmpdir(), "spoke-sabotage-"));
  chmodSync(directory, 0o711); // PostgreSQL runs as another user.
  const words = [main, "--bin", bin, "--seed", "1", "--sabotage", sabotage, ...size, ...flags];
  const options = { encoding: "utf8", env: { ...process.env, TMPDIR: directory } } as const;
  const { status, stdout, stderr } = flags.includes("--disks")
    ? spawnSync("unshare", ["--mount", process.execPath, ...words], options)
    : spawnSync(process.execPath, words, options);
  rmSync(directory, { recursive: true });
  assert.equal(status, 1, stderr);
  return Object.keys((JSON.parse(stdout) as Verdict).broken);
}

void test("objects when the hub forgets idempotency keys", () => {
  const broken = brokenBy("dedup", ...only("cut-link"), "--messages", "400");
  assert.ok(broken.includes("doubled") && !broken.includes("gap"), broken.join(", "));
});

void test("objects when the hub's replay leaves events out", () => {
  const broken = brokenBy("replay", ...only("cut-link"), "--messages", "400");
  assert.ok(broken.includes("gap") && !broken.includes("doubled"), broken.join(", "));
});

/** One fault, since a second could leave no store to read. What is broken may never settle. */
function only(kind: string): string[] {
  return ["--only", kind, "--faults", "1", "--patience", "15"];
}

for (const [sabotage, kind] of [
  ["sync", "power-cut-hub"],
  ["sync-error", "dying-disk-hub"],
] as const) {
  void test(`finds writes lost by the sabotage ${sabotage}, after ${kind}`, withDisks, () => {
    const broken = brokenBy(sabotage, "--disks", ...only(kind));
    assert.ok(broken.includes("lost"), broken.join(", "));
  });
}

void test("objects when timers follow a clock that is set", () => {
  const broken = brokenBy("timers", ...only("clock-node"), "--faults", "4");
  assert.ok(broken.includes("untrue-outcome") || broken.includes("stuck"), broken.join(", "));
});

void test("finds writes lost by a failover to a standby that is not waited for", () => {
  const broken = brokenBy("standby", "--store", "postgres", "--hubs", "1", ...only("failover"));
  assert.ok(broken.includes("lost"), broken.join(", "));
});
