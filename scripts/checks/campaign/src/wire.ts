import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";

interface Pipe {
  near: Socket;
  far: Socket;
}

/** One party's way to one server: a loopback TCP proxy that fails as networks do. */
export class Wire {
  private readonly pipes = new Set<Pipe>();
  private readonly stranded = new Set<Socket>();
  private state: "sound" | "cut" | "stalled" = "sound";
  private readonly server = createServer({ noDelay: true }, (near) => {
    this.accept(near);
  });

  /** `target` gives the server's port, or nothing while it is down. */
  private constructor(private readonly target: () => number | undefined) {}

  static async open(target: () => number | undefined): Promise<Wire> {
    const wire = new Wire(target);
    await once(wire.server.listen(0, "127.0.0.1"), "listening");
    return wire;
  }

  get port(): number {
    return (this.server.address() as AddressInfo).port;
  }

  /** Resets every connection, and each new one until `heal`. */
  cut(): void {
    this.state = "cut";
    for (const pipe of this.pipes) this.drop(pipe);
  }

  /** Holds all bytes back until `heal`, which delivers them late. */
  stall(): void {
    this.state = "stalled";
    for (const { near, far } of this.pipes) {
      near.unpipe(far);
      far.unpipe(near);
    }
  }

  /** Closes one end of every connection, and never tells the other, whose bytes vanish. */
  halfOpen(survivor: "near" | "far"): void {
    for (const pipe of this.pipes) {
      this.pipes.delete(pipe);
      const kept = pipe[survivor];
      pipe.near.unpipe(pipe.far);
      pipe.far.unpipe(pipe.near);
      pipe[survivor === "near" ? "far" : "near"].destroy();
      this.stranded.add(kept);
      kept.on("close", () => this.stranded.delete(kept)).resume();
    }
  }

  heal(): void {
    if (this.state === "stalled") for (const pipe of this.pipes) this.carry(pipe);
    this.state = "sound";
  }

  close(): void {
    this.cut();
    for (const socket of this.stranded) socket.destroy();
    this.server.close();
  }

  private accept(near: Socket): void {
    const port = this.target();
    if (port === undefined || this.state === "cut") return void near.destroy();
    const pipe = { near, far: connect({ port, host: "127.0.0.1", noDelay: true }) };
    this.pipes.add(pipe);
    for (const socket of [pipe.near, pipe.far]) {
      socket.on("error", () => {
        this.drop(pipe);
      });
      socket.on("close", () => {
        if (pipe.near.destroyed && pipe.far.destroyed) this.pipes.delete(pipe);
      });
    }
    if (this.state === "sound") this.carry(pipe);
  }

  private carry({ near, far }: Pipe): void {
    near.pipe(far);
    far.pipe(near);
    // An end that closed during a stall has nothing left to pipe, and the other must hear of it.
    if (near.destroyed) far.end();
    if (far.destroyed) near.end();
  }

  private drop(pipe: Pipe): void {
    if (!this.pipes.delete(pipe)) return;
    pipe.near.destroy();
    pipe.far.destroy();
  }
}
