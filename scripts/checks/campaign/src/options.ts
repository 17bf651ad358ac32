import { randomInt } from "node:crypto";
import { resolve } from "node:path";
import { parseArgs } from "node:util";

const SABOTAGES = [
  "dedup",
  "replay",
  "sync",
  "sync-error",
  "write-error",
  "timers",
  "standby",
  "upgrade",
] as const;

export type Sabotage = (typeof SABOTAGES)[number];

export interface Options {
  bin: string;
  store: "sqlite" | "postgres";
  seed: number;
  hubs: number;
  nodes: number;
  /** The nodes are split into this many groups, which are harmed side by side. */
  groups: number;
  rate: number;
  seconds: number;
  faults: number;
  messages: number;
  mostSeconds: number;
  heartbeatMs: number;
  patienceMs: number;
  /** Hubs and nodes get file systems of their own. */
  disks: boolean;
  /** The kinds of fault; by default, all. */
  only?: string[];
  /** The programs of an earlier release, with which it begins. */
  upgradeFrom?: string;
  sabotage?: Sabotage;
  keep: boolean;
  check?: string;
}

function choice<const T extends string>(flag: string, text: string, choices: readonly T[]): T {
  const chosen = choices.find((each) => each === text);
  if (!chosen) throw new Error(`--${flag} must be ${choices.join(" or ")}`);
  return chosen;
}

/** scripts/campaign.sh describes these. */
export function parseOptions(args: string[]): Options {
  const text = { type: "string" } as const;
  const { values } = parseArgs({
    args,
    options: {
      ...{ bin: text, store: text, seed: text, hubs: text, nodes: text, rate: text },
      ...{ seconds: text, faults: text, messages: text, "most-seconds": text },
      ...{ heartbeat: text, patience: text, sabotage: text, check: text },
      ...{ groups: text, only: text, "upgrade-from": text },
      keep: { type: "boolean" },
      disks: { type: "boolean" },
    },
  });
  const number = (flag: keyof typeof values, standard: number, least: number, most: number) => {
    const value = Number(values[flag] ?? standard);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new Error(`--${flag} must be a whole number from ${String(least)} to ${String(most)}`);
  };
  const store = choice("store", values.store ?? "sqlite", ["sqlite", "postgres"]);
  const sabotage = values.sabotage ? choice("sabotage", values.sabotage, SABOTAGES) : undefined;
  const sabotaged = sabotage === "standby" ? "postgres" : "sqlite";
  if (sabotage && store !== sabotaged) throw new Error(`that sabotage is for --store ${sabotaged}`);
  const upgradeFrom = values["upgrade-from"];
  const nodes = number("nodes", 20, 1, 200);
  return {
    bin: resolve(values.bin ?? ""),
    store,
    seed: number("seed", randomInt(1_000_000), 0, 2 ** 32),
    hubs: store === "sqlite" ? number("hubs", 1, 1, 1) : number("hubs", 3, 1, 16),
    nodes,
    groups: number("groups", 1, 1, nodes),
    rate: number("rate", 500, 1, 100_000),
    seconds: number("seconds", 60, 1, 86_400),
    faults: number("faults", 0, 0, 1_000_000),
    messages: number("messages", 0, 0, 100_000_000),
    mostSeconds: number("most-seconds", 7200, 1, 86_400),
    heartbeatMs: 1000 * number("heartbeat", 1, 1, 60),
    patienceMs: 1000 * number("patience", 180, 1, 3600),
    disks: values.disks ?? false,
    only: values.only?.split(","),
    upgradeFrom: upgradeFrom && resolve(upgradeFrom),
    sabotage,
    keep: values.keep ?? false,
    check: values.check,
  };
}
