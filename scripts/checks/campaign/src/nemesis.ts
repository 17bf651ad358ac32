import { statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import type { Cluster, Party } from "./cluster.js";
import type { History } from "./history.js";
import type { Options } from "./options.js";
import type { Program } from "./program.js";
import { Random } from "./random.js";
import type { Wire } from "./wire.js";

interface Fault {
  kind: string;
  target: string;
  begin: () => void | Promise<void>;
  heal: () => void | Promise<void>;
}

type Draw = (random: Random) => Fault;

/** One fault after another, with rests of up to `restMs`. Lanes run side by side. */
interface Lane {
  name: string;
  restMs: number;
  draws: Draw[];
}

function pause(kind: string, program: Program): Fault {
  return {
    kind,
    target: program.name,
    begin: () => {
      program.signal("SIGSTOP");
    },
    heal: () => {
      program.signal("SIGCONT");
    },
  };
}

function hubFaults({ hubs }: Cluster): Draw[] {
  const stop =
    (kind: string, signal: "SIGKILL" | "SIGTERM"): Draw =>
    (random) => {
      const hub = random.pick(hubs);
      const { program } = hub;
      return {
        kind,
        target: program.name,
        begin: () => program.stop(signal),
        heal: () => hub.start(),
      };
    };
  const kill = stop("kill-hub", "SIGKILL");
  return [
    kill,
    kill,
    stop("drain-hub", "SIGTERM"),
    (random) => pause("pause-hub", random.pick(hubs).program),
  ];
}

function nodeFaults({ nodes }: Cluster): Draw[] {
  const kill: Draw = (random) => {
    const node = random.pick(nodes);
    const target = node.program.name;
    return {
      kind: "kill-node",
      target,
      begin: () => node.stop("SIGKILL"),
      heal: () => node.start(),
    };
  };
  return [kill, (random) => pause("pause-node", random.pick(nodes).program)];
}

/** Each takes some or all of one party's wires. */
function linkFaults(what: string, parties: Party[]): Draw[] {
  const draw =
    (kind: string, harm: (wire: Wire) => void): Draw =>
    (random) => {
      const party = random.pick(parties);
      const wires = random.shuffled(party.wires).filter((_, i) => i === 0 || random.chance(0.7));
      return {
        kind: `${kind}-${what}`,
        target: party.name,
        begin: () => {
          wires.forEach(harm);
        },
        heal: () => {
          for (const wire of wires) wire.heal();
        },
      };
    };
  return [
    draw("cut", (wire) => {
      wire.cut();
    }),
    draw("stall", (wire) => {
      wire.stall();
    }),
    ...(["near", "far"] as const).map((survivor) =>
      draw("half-open", (wire) => {
        wire.halfOpen(survivor);
      }),
    ),
  ];
}

function storeFaults({ postgres, storeParties, hubs, data }: Cluster): Draw[] {
  if (postgres) {
    const restart =
      (kind: string, signal: "SIGINT" | "SIGQUIT"): Draw =>
      () => ({
        kind,
        target: "postgres",
        begin: () => postgres.stop(signal),
        heal: () => postgres.start(),
      });
    return [
      restart("restart-store", "SIGINT"),
      restart("crash-store", "SIGQUIT"),
      ...linkFaults("store-link", storeParties),
    ];
  }
  // The disk ends somewhere inside the write-ahead log, so some commit is cut off part of the way.
  const fillDisk: Draw = (random) => {
    const { program } = random.pick(hubs);
    const share = random.between(0, 1) ** 2;
    return {
      kind: "full-disk",
      target: program.name,
      begin: () => {
        const log = statSync(join(data, "hub.db-wal"), { throwIfNoEntry: false });
        program.limitFiles(Math.floor(share * (log?.size ?? 0)));
      },
      heal: () => {
        program.limitFiles("unlimited");
      },
    };
  };
  return [fillDisk];
}

/** Injects faults until told to stop. The seed decides each lane's faults, targets and lengths. */
export class Nemesis {
  faults = 0;

  private stopping = false;

  constructor(
    private readonly options: Options,
    private readonly cluster: Cluster,
    private readonly history: History,
  ) {}

  /** When it returns, every fault has been healed. */
  async run(): Promise<void> {
    const { cluster } = this;
    const links = (isNode: boolean) =>
      linkFaults(
        "link",
        cluster.parties.filter(({ name }) => name.startsWith("node") === isNode),
      );
    const lanes: Lane[] = [
      { name: "hubs", restMs: 2000 + 8000 / cluster.hubs.length, draws: hubFaults(cluster) },
      { name: "store", restMs: 12_000, draws: storeFaults(cluster) },
      { name: "nodes", restMs: 2000, draws: nodeFaults(cluster) },
      { name: "nodes' links", restMs: 1000, draws: links(true) },
      { name: "apps' links", restMs: 1000, draws: links(false) },
    ];
    await Promise.all(lanes.map((lane) => this.follow(lane)));
  }

  stop(): void {
    this.stopping = true;
  }

  /** The faults are dealt like cards, so that a short run meets every kind. */
  private async follow({ name, restMs, draws }: Lane): Promise<void> {
    const random = new Random(this.options.seed, name);
    for (;;) {
      for (const draw of random.shuffled(draws)) {
        await sleep(random.between(0, restMs));
        if (this.stopping) return;
        await this.inject(draw(random), this.lengthMs(random));
      }
    }
  }

  /** Some outlast the three heartbeats after which both ends give a connection up. */
  private lengthMs(random: Random): number {
    const beats = random.chance(0.2) ? random.between(3, 6) : random.between(0.05, 1.5);
    return beats * this.options.heartbeatMs;
  }

  private async inject({ kind, target, begin, heal }: Fault, lengthMs: number): Promise<void> {
    this.faults++;
    this.history.add({ type: "fault", kind, target, at: new Date().toISOString() });
    await begin();
    await sleep(lengthMs);
    await heal();
    this.history.add({ type: "healed", kind, target, at: new Date().toISOString() });
  }
}
