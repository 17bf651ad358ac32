import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { Spoke } from "../src/index.js";
const bin = process.env.SPOKE_BIN ?? "";
if (!bin)
    throw new Error("SPOKE_BIN must name the directory of the built programs");
/** A real hub and node. Both are reached through a relay whose port outlasts the hub's restarts. */
export class Programs {
    directory = mkdtempSync(join(tmpdir(), "spoke-client-"));
    url = "";
    token = "";
    env = { PATH: `${bin}:/usr/bin:/bin`, SPOKE_HOME: join(this.directory, "home") };
    data = ["--data", join(this.directory, "hub")];
    sockets = new Set();
    hub;
    hubPort;
    relay = createServer((near) => {
        if (this.hubPort === undefined)
            return void near.destroy();
        const far = connect(this.hubPort, "127.0.0.1");
        for (const [from, to] of [
            [near, far],
            [far, near],
        ]) {
            this.sockets.add(from);
            from.pipe(to);
            from.on("error", () => to.destroy()).on("close", () => this.sockets.delete(from));
        }
    });
    async start() {
        await once(this.relay.listen(0, "127.0.0.1"), "listening");
        this.url = `http://127.0.0.1:${String(this.relay.address().port)}`;
        await this.startHub();
        await this.run("spoke", "join", await this.invite(), "--name", "ben");
        const params = { invite: await this.invite(), name: "ada" };
        const joined = await new Spoke({ url: this.url }).call("invites.accept", params);
        this.token = joined.token;
    }
    async stop() {
        await this.run("spoke", "stop");
        await this.stopHub("SIGTERM");
        this.cutConnections();
        this.relay.close();
        rmSync(this.directory, { recursive: true });
    }
    async startHub() {
        const listen = ["--listen", "127.0.0.1:0", "--http-listen", "127.0.0.1:0"];
        const flags = [...this.data, ...listen, "--public-url", this.url, "--json"];
        const hub = spawn("spoke-hub", ["serve", ...flags], {
            env: this.env,
            stdio: ["ignore", "pipe", "inherit"],
        });
        this.hub = hub;
        const [line] = (await once(hub.stdout, "data"));
        this.hubPort = Number(new URL(JSON.parse(line.toString()).httpUrl).port);
    }
    async stopHub(signal) {
        this.hubPort = undefined;
        if (!this.hub?.kill(signal))
            return;
        const [code] = (await once(this.hub, "exit"));
        if (code)
            throw new Error(`the hub exited with ${String(code)}`);
    }
    cutConnections() {
        for (const socket of this.sockets)
            socket.destroy();
    }
    /** It runs a shell script in `directory`. */
    async addAgent(name, script) {
        const flags = ["--cwd", this.directory, "--others", "read"];
        await this.run("spoke", "agent", "add", name, ...flags, "--", "sh", "-c", script);
    }
    invite() {
        return this.run("spoke-hub", "invite", ...this.data);
    }
    async run(program, ...words) {
        return (await promisify(execFile)(program, words, { env: this.env })).stdout.trim();
    }
}
