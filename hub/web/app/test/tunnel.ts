import { once } from "node:events";
import { createServer, request, type IncomingMessage, type ServerResponse } from "node:http";
import { connect, createServer as createListener, type AddressInfo, type Server } from "node:net";
import type { Duplex } from "node:stream";
import { buffer } from "node:stream/consumers";

const TLS_HANDSHAKE = 0x16;

function portOf(server: Server): number {
  return (server.address() as AddressInfo).port;
}

/**
 * Stands in front of the hub as a quick tunnel does: it holds a GET's body until that ends, and
 * answers 502 while the hub is away. Its port outlasts the hub's restarts. Nodes speak TLS at an
 * http:// address, and that goes straight through.
 */
export class Tunnel {
  url = "";
  hubPort?: number;
  /** The host and path of each request. */
  readonly seen: string[] = [];

  private readonly sockets = new Set<Duplex>();
  private readonly server = createServer((near, response) => this.forward(near, response)).on(
    "upgrade",
    (near, socket) => this.upgrade(near, socket),
  );
  private readonly listener = createListener({ noDelay: true }, (near) => this.sort(near));

  async open(): Promise<void> {
    // Closing an idle connection would race with a slow client's next request on it.
    this.server.keepAliveTimeout = 0;
    for (const each of [this.server, this.listener])
      await once(each.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${portOf(this.listener)}`;
  }

  cutConnections(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  close(): void {
    this.cutConnections();
    this.listener.close();
    this.server.close();
  }

  private sort(near: Duplex): void {
    this.sockets.add(near);
    near.on("error", () => undefined).on("close", () => this.sockets.delete(near));
    near.once("data", (first: Buffer) => {
      const port = first[0] === TLS_HANDSHAKE ? this.hubPort : portOf(this.server);
      if (port === undefined) return void near.destroy();
      const far = connect({ port, host: "127.0.0.1", noDelay: true });
      far.write(first);
      near.on("close", () => far.destroy()).pipe(far);
      far.on("error", () => near.destroy()).pipe(near);
    });
  }

  private forward(near: IncomingMessage, response: ServerResponse): void {
    const { method, url: path = "", headers } = near;
    this.seen.push(`${headers.host ?? ""}${path}`);
    const fail = () => (response.headersSent ? response.destroy() : response.writeHead(502).end());
    if (this.hubPort === undefined) return void fail();
    const far = request(
      { host: "127.0.0.1", port: this.hubPort, method, path, headers },
      (answer) => {
        const begin = () => response.writeHead(answer.statusCode ?? 502, answer.headers);
        if (method === "GET") buffer(answer).then((body) => begin().end(body), fail);
        else answer.on("error", fail).pipe(begin());
      },
    );
    near.pipe(far.on("error", fail));
  }

  private upgrade({ url = "", headers }: IncomingMessage, near: Duplex): void {
    if (this.hubPort === undefined) return void near.destroy();
    const far = connect(this.hubPort, "127.0.0.1");
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
    far.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    near
      .on("error", () => undefined)
      .on("close", () => far.destroy())
      .pipe(far);
    far.on("error", () => near.destroy()).pipe(near);
  }
}
