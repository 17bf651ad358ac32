import { setTimeout as sleep } from "node:timers/promises";

import WebSocket from "ws";

import { failure, type Answer, type Caller, type Event, type Payload } from "./api.js";
import type { Wire } from "./wire.js";

type Frame =
  | ({ type: "event" } & Event)
  | { type: "res"; id: number; payload: Payload; error?: { code: string } };

const RECONNECT_MS = 100;
const MISSED_HEARTBEATS = 3;
/** Longer than any wait that the campaign asks for. */
export const CALL_TIMEOUT_MS = 30_000;

/** One WebSocket. When it ends, every call that is still out has an unknown outcome. */
export class Connection implements Caller {
  private static count = 0;

  readonly closed: Promise<void>;
  onEvents: (events: Event[]) => void = () => undefined;

  private readonly number = ++Connection.count;
  private readonly socket: WebSocket;
  private readonly pending = new Map<number, (answer: Answer) => void>();
  private unsent: string[] = [];
  private lastId = 0;

  constructor(wire: Wire, token: string, heartbeatMs: number) {
    const socket = new WebSocket(`ws://127.0.0.1:${String(wire.port)}/ws`, {
      headers: { authorization: `Bearer ${token}` },
    });
    this.socket = socket;
    const silence = setTimeout(() => {
      this.close();
    }, MISSED_HEARTBEATS * heartbeatMs);
    socket.on("ping", () => silence.refresh());
    socket.on("open", () => {
      this.flush();
    });
    socket.on("message", (data: Buffer) => {
      silence.refresh();
      this.receive([JSON.parse(data.toString()) as Frame | Frame[]].flat());
    });
    socket.on("error", () => undefined); // "close" follows.
    this.closed = new Promise((resolve) => {
      socket.on("close", () => {
        clearTimeout(silence);
        for (const settle of this.pending.values()) settle({ outcome: "unknown", code: "lost" });
        resolve();
      });
    });
  }

  get ended(): boolean {
    return this.socket.readyState > WebSocket.OPEN;
  }

  call(method: string, params: object): Promise<Answer> {
    const id = ++this.lastId;
    if (this.unsent.push(JSON.stringify({ type: "req", id, method, params })) === 1) {
      setImmediate(() => {
        this.flush();
      });
    }
    return new Promise((resolve) => {
      const deadline = setTimeout(() => {
        this.close();
      }, CALL_TIMEOUT_MS);
      this.pending.set(id, (answer) => {
        clearTimeout(deadline);
        this.pending.delete(id);
        resolve(answer);
      });
    });
  }

  close(): void {
    this.socket.terminate();
  }

  private flush(): void {
    if (this.socket.readyState !== WebSocket.OPEN || this.unsent.length === 0) return;
    this.socket.send(`[${this.unsent.join(",")}]`);
    this.unsent = [];
  }

  private receive(frames: Frame[]): void {
    for (const frame of frames) {
      if (frame.type !== "res") continue;
      const { id, payload, error } = frame;
      this.pending.get(id)?.(
        error ? failure(error.code) : { outcome: "acknowledged", payload, connection: this.number },
      );
    }
    const events = frames.filter((frame) => frame.type === "event");
    if (events.length > 0) this.onEvents(events);
  }
}

/** An app that moves on to the next hub when one fails it. */
export class Client implements Caller {
  private connection?: Connection;
  private turn = 0;

  constructor(
    private readonly wires: Wire[],
    private readonly token: string,
    private readonly heartbeatMs: number,
  ) {}

  async call(method: string, params: object): Promise<Answer> {
    const connection = this.connect();
    const answer = await connection.call(method, params);
    if (answer.outcome !== "unknown") return answer;
    connection.close();
    await sleep(RECONNECT_MS);
    return answer;
  }

  connect(): Connection {
    if (this.connection && !this.connection.ended) return this.connection;
    const wire = this.wires[this.turn++ % this.wires.length];
    if (!wire) throw new Error("a client needs a hub");
    return (this.connection = new Connection(wire, this.token, this.heartbeatMs));
  }

  close(): void {
    this.connection?.close();
  }
}
