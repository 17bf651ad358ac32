import { setTimeout as sleep } from "node:timers/promises";

import type { Cluster } from "./cluster.js";
import { clockFaults, linkFaults, serverFaults, storeFaults } from "./faults.js";
import type { Card, Fault } from "./faults.js";
import type { History } from "./history.js";
import type { Options } from "./options.js";
import { Random } from "./random.js";
import type { Node } from "./servers.js";

/** One fault after another, with rests of up to `restMs`. Lanes run side by side. */
interface Lane {
  name: string;
  restMs: number;
  cards: Card[];
}

/** With --only, the few kinds that are left come this often. */
const SHORT_REST_MS = 2000;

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
    const { upgradeFrom, seconds } = this.options;
    const lanes = this.lanes();
    if (upgradeFrom) {
      // The old release is not on trial, so only its links are harmed.
      const upgraded = sleep((1000 * seconds) / 3).then(() => this.upgrade());
      const follow = async (lane: Lane) => {
        if (!lane.name.endsWith("links")) await upgraded;
        await this.follow(lane);
      };
      await Promise.all([upgraded, ...lanes.map(follow)]);
    } else {
      await Promise.all(lanes.map((lane) => this.follow(lane)));
    }
  }

  stop(): void {
    this.stopping = true;
  }

  private lanes(): Lane[] {
    const { cluster } = this;
    const { hubs, nodes, parties } = cluster;
    const groups = Array.from({ length: this.options.groups }, (_, group) =>
      nodes.filter((_, i) => i % this.options.groups === group),
    );
    const linksOf = (some: Node[]) =>
      parties.filter(({ name }) => some.some(({ program }) => program.name === name));
    const apps = parties.filter((party) => !linksOf(nodes).includes(party));
    const lanes: Lane[] = [
      { name: "hubs", restMs: 2000 + 8000 / hubs.length, cards: serverFaults("hub", hubs) },
      { name: "store", restMs: 12_000, cards: storeFaults(cluster) },
      { name: "clocks", restMs: 4000, cards: clockFaults(cluster) },
      { name: "apps' links", restMs: 1000, cards: linkFaults("link", apps) },
      ...groups.flatMap((group, i) => [
        { name: `nodes ${String(i)}`, restMs: 2000, cards: serverFaults("node", group) },
        {
          name: `nodes ${String(i)} links`,
          restMs: 1000,
          cards: linkFaults("link", linksOf(group)),
        },
      ]),
    ];
    const { only } = this.options;
    if (!only) return lanes;
    const kinds = new Set(lanes.flatMap(({ cards }) => cards.map(({ kind }) => kind)));
    if (!only.every((kind) => kinds.has(kind)))
      throw new Error(`--only takes some of ${[...kinds].join(", ")}`);
    return lanes.map(({ name, cards }) => ({
      name,
      restMs: SHORT_REST_MS,
      cards: cards.filter(({ kind }) => only.includes(kind)),
    }));
  }

  /** The faults are dealt like cards, so that a short run meets every kind. */
  private async follow({ name, restMs, cards }: Lane): Promise<void> {
    const random = new Random(this.options.seed, name);
    while (cards.length > 0) {
      for (const { kind, draw } of random.shuffled(cards)) {
        await sleep(random.between(0, restMs));
        if (this.stopping) return;
        await this.inject(kind, draw(random), this.lengthMs(random));
      }
    }
  }

  /** In the changelog's order, with runs going on: all hubs at once, and then node by node. */
  private async upgrade(): Promise<void> {
    const { cluster, options } = this;
    const { hubs, nodes } = cluster;
    const begin = async () => {
      await Promise.all(hubs.map((hub) => hub.stop("SIGKILL")));
      if (options.sabotage === "upgrade") cluster.deleteHubsLog();
      for (const hub of hubs) cluster.upgrade(hub);
    };
    const heal = async () => void (await Promise.all(hubs.map((hub) => hub.start())));
    await this.inject("upgrade-hub", { target: "hubs", begin, heal }, 0);
    for (const node of nodes) {
      await sleep((1000 * options.seconds) / 3 / nodes.length);
      cluster.upgrade(node);
      const restart = { begin: () => node.stop("SIGTERM"), heal: () => node.start() };
      await this.inject("upgrade-node", { target: node.program.name, ...restart }, 0);
    }
  }

  /** Some outlast the three heartbeats after which both ends give a connection up. */
  private lengthMs(random: Random): number {
    const beats = random.chance(0.2) ? random.between(3, 6) : random.between(0.05, 1.5);
    return beats * this.options.heartbeatMs;
  }

  private async inject(
    kind: string,
    { target, begin, heal }: Fault,
    lengthMs: number,
  ): Promise<void> {
    this.faults++;
    this.history.add({ type: "fault", kind, target, at: new Date().toISOString() });
    await begin();
    await sleep(lengthMs);
    await heal();
    this.history.add({ type: "healed", kind, target, at: new Date().toISOString() });
  }
}
