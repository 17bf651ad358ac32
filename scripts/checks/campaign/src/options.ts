import { randomInt } from "node:crypto";
import { resolve } from "node:path";
import { parseArgs } from "node:util";

export interface Options {
  bin: string;
  store: "sqlite" | "postgres";
  seed: number;
  hubs: number;
  nodes: number;
  rate: number;
  seconds: number;
  faults: number;
  messages: number;
  mostSeconds: number;
  heartbeatMs: number;
  patienceMs: number;
  sabotage?: "dedup" | "replay";
  keep: boolean;
  check?: string;
}

function choice<const T extends string>(flag: string, text: string, choices: T[]): T {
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
      keep: { type: "boolean" },
    },
  });
  const number = (flag: keyof typeof values, standard: number, least: number, most: number) => {
    const value = Number(values[flag] ?? standard);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new Error(`--${flag} must be a whole number from ${String(least)} to ${String(most)}`);
  };
  const store = choice("store", values.store ?? "sqlite", ["sqlite", "postgres"]);
  const sabotage = values.sabotage;
  if (sabotage && store !== "sqlite") throw new Error("--sabotage is for --store sqlite");
  return {
    bin: resolve(values.bin ?? ""),
    store,
    seed: number("seed", randomInt(1_000_000), 0, 2 ** 32),
    hubs: store === "sqlite" ? number("hubs", 1, 1, 1) : number("hubs", 3, 1, 16),
    nodes: number("nodes", 20, 1, 200),
    rate: number("rate", 500, 1, 100_000),
    seconds: number("seconds", 60, 1, 86_400),
    faults: number("faults", 0, 0, 1_000_000),
    messages: number("messages", 0, 0, 100_000_000),
    mostSeconds: number("most-seconds", 7200, 1, 86_400),
    heartbeatMs: 1000 * number("heartbeat", 1, 1, 60),
    patienceMs: 1000 * number("patience", 180, 1, 3600),
    sabotage:
      sabotage === undefined ? undefined : choice("sabotage", sabotage, ["dedup", "replay"]),
    keep: values.keep ?? false,
    check: values.check,
  };
}
