import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import type { Disk } from "./disk.js";
import type { Sabotage } from "./options.js";
import { outputOf } from "./program.js";

export const MOST_CLOCK_LEAD_S = 6 * 3600;

// This file runs from hub/web/dist/campaign/src.
const SOURCE = new URL("../../../../../scripts/checks/campaign/preload.cpp", import.meta.url);

/** Returns the library's path. */
export async function compilePreload(directory: string): Promise<string> {
  const library = join(directory, "preload.so");
  const flags = ["-std=c++20", "-O2", "-shared", "-fPIC", "-o", library];
  await outputOf({ PATH: process.env.PATH ?? "" }, "c++", ...flags, fileURLToPath(SOURCE));
  return library;
}

/** What one server runs on: a clock of its own, syncs that can fail, and perhaps its own disk. */
export class Machine {
  disk?: Disk;

  private clockLeadS = 0;
  private syncsFail = false;
  private readonly faultsFile: string;

  constructor(
    readonly name: string,
    readonly directory: string,
    private readonly preload: string,
    private readonly sabotage?: Sabotage,
  ) {
    this.faultsFile = `${directory}.faults`;
    this.save("w");
  }

  /** The words that go before a command, to run it here. */
  get prefix(): string[] {
    return ["env", `LD_PRELOAD=${this.preload}`, `SPOKE_FAULTS=${this.faultsFile}`];
  }

  setClock(leadS: number): void {
    this.clockLeadS = leadS;
    this.save();
  }

  failSyncs(fail: boolean): void {
    this.syncsFail = fail;
    this.save();
  }

  /** As `Faults` in preload.cpp. A server has the file mapped, so it must not be cut short. */
  private save(flag = "r+"): void {
    const sabotages: Sabotage[] = ["sync", "sync-error", "write-error", "timers"];
    const values = [this.clockLeadS, this.syncsFail, ...sabotages.map((s) => s === this.sabotage)];
    writeFileSync(this.faultsFile, Int32Array.from(values, Number), { flag });
  }
}
