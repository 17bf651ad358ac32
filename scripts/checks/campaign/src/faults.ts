import { statSync } from "node:fs";
import { join } from "node:path";

import type { Cluster, Party } from "./cluster.js";
import type { Disk } from "./disk.js";
import { MOST_CLOCK_LEAD_S } from "./machine.js";
import type { Random } from "./random.js";
import type { Server } from "./servers.js";
import type { Wire } from "./wire.js";

const MOST_SPARE_BYTES = 2 ** 21;

export interface Fault {
  target: string;
  begin: () => void | Promise<void>;
  heal: () => void | Promise<void>;
}

/** A kind of fault, and how to draw one of it. */
export interface Card {
  kind: string;
  draw: (random: Random) => Fault;
}

async function cutPower(server: Server, disk: Disk): Promise<void> {
  await server.stop("SIGKILL");
  await disk.cutPower();
}

async function restorePower(server: Server, disk: Disk): Promise<void> {
  await disk.mount();
  await server.start();
}

/** `role` is what the servers are. */
export function serverFaults(role: "hub" | "node", servers: Server[]): Card[] {
  type Harm = (server: Server, random: Random) => Omit<Fault, "target">;
  const card = (kind: string, harm: Harm): Card => ({
    kind: `${kind}-${role}`,
    draw: (random) => {
      const server = random.pick(servers);
      return { target: server.program.name, ...harm(server, random) };
    },
  });
  const restart =
    (signal: "SIGKILL" | "SIGTERM"): Harm =>
    (server) => ({ begin: () => server.stop(signal), heal: () => server.start() });
  const cards = [
    card("kill", restart("SIGKILL")),
    card("pause", ({ program }) => ({
      begin: program.signal.bind(program, "SIGSTOP"),
      heal: program.signal.bind(program, "SIGCONT"),
    })),
  ];
  if (role === "hub") cards.push(card("drain", restart("SIGTERM")));
  if (!servers.every(({ machine }) => machine.disk)) return cards;

  const diskOf = ({ machine }: Server): Disk => {
    if (!machine.disk) throw new Error(`${machine.name} has no disk`);
    return machine.disk;
  };
  return [
    ...cards,
    card("power-cut", (server) => ({
      begin: () => cutPower(server, diskOf(server)),
      heal: () => restorePower(server, diskOf(server)),
    })),
    card("full-disk", (server, random) => {
      const spare = Math.floor(random.between(0, 1) ** 3 * MOST_SPARE_BYTES);
      const disk = diskOf(server);
      return { begin: () => disk.fill(spare), heal: disk.makeRoom.bind(disk) };
    }),
    card("failing-sync", ({ machine }) => ({
      begin: machine.failSyncs.bind(machine, true),
      heal: machine.failSyncs.bind(machine, false),
    })),
    // Only a power cut shows whether a sync that failed was taken for done.
    card("dying-disk", (server) => ({
      begin: server.machine.failSyncs.bind(server.machine, true),
      heal: async () => {
        await cutPower(server, diskOf(server));
        server.machine.failSyncs(false);
        await restorePower(server, diskOf(server));
      },
    })),
  ];
}

/** Each takes some or all of one party's wires. */
export function linkFaults(what: string, parties: Party[]): Card[] {
  const card = (kind: string, harm: (wire: Wire) => void): Card => ({
    kind: `${kind}-${what}`,
    draw: (random) => {
      const party = random.pick(parties);
      const wires = random.shuffled(party.wires).filter((_, i) => i === 0 || random.chance(0.7));
      return {
        target: party.name,
        begin: () => {
          wires.forEach(harm);
        },
        heal: () => {
          for (const wire of wires) wire.heal();
        },
      };
    },
  });
  return [
    card("cut", (wire) => {
      wire.cut();
    }),
    card("stall", (wire) => {
      wire.stall();
    }),
    ...(["near", "far"] as const).map((survivor) =>
      card("half-open", (wire) => {
        wire.halfOpen(survivor);
      }),
    ),
  ];
}

export function storeFaults({ postgres, storeParties, hubs, data }: Cluster): Card[] {
  if (postgres) {
    const card = (kind: string, begin: Fault["begin"], heal: Fault["heal"]): Card => ({
      kind,
      draw: () => ({ target: "postgres", begin, heal }),
    });
    const start = () => postgres.startPrimary();
    return [
      card("restart-store", () => postgres.stopPrimary("SIGINT"), start),
      card("crash-store", () => postgres.stopPrimary("SIGQUIT"), start),
      card(
        "failover",
        () => postgres.losePrimary(),
        () => postgres.promoteStandby(),
      ),
      ...linkFaults("store-link", storeParties),
    ];
  }
  // The limit falls inside the write-ahead log, so some commit is cut off part of the way.
  const limitFiles = (random: Random): Fault => {
    const { program } = random.pick(hubs);
    const share = random.between(0, 1) ** 2;
    return {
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
  return [{ kind: "torn-commit", draw: limitFiles }];
}

/** A clock stays where it has jumped to, so that the machines go on disagreeing. */
export function clockFaults({ hubs, nodes, postgres }: Cluster): Card[] {
  const machines = {
    hub: hubs.map(({ machine }) => machine),
    node: nodes.map(({ machine }) => machine),
    ...(postgres && { store: postgres.machines }),
  };
  return Object.entries(machines).map(([role, ofRole]) => ({
    kind: `clock-${role}`,
    draw: (random) => {
      const machine = random.pick(ofRole);
      const leadS = Math.round(random.between(-MOST_CLOCK_LEAD_S, MOST_CLOCK_LEAD_S));
      const begin = machine.setClock.bind(machine, leadS);
      return { target: machine.name, begin, heal: () => undefined };
    },
  }));
}
