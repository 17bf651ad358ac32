import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import type { Verdict } from "../src/checker/check.js";

const bin = process.env.SPOKE_BIN ?? "";
if (!bin) throw new Error("SPOKE_BIN must name the directory of the built programs");

/** The rules that a small campaign finds broken, in real programs whose store is tampered with. */
function brokenBy(sabotage: string): string[] {
  const main = fileURLToPath(new URL("../src/main.js", import.meta.url));
  const size = ["--nodes", "1", "--rate", "100", "--seconds", "1", "--messages", "400"];
  const directory = mkdtempSync(join(tmpdir(), "spoke-sabotage-"));
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [main, "--bin", bin, "--seed", "1", "--sabotage", sabotage, ...size],
    { encoding: "utf8", env: { ...process.env, TMPDIR: directory } },
  );
  rmSync(directory, { recursive: true });
  assert.equal(status, 1, stderr);
  return Object.keys((JSON.parse(stdout) as Verdict).broken);
}

void test("objects when the hub forgets idempotency keys", () => {
  const broken = brokenBy("dedup");
  assert.ok(broken.includes("doubled") && !broken.includes("gap"), broken.join(", "));
});

void test("objects when the hub's replay leaves events out", () => {
  const broken = brokenBy("replay");
  assert.ok(broken.includes("gap") && !broken.includes("doubled"), broken.join(", "));
});
