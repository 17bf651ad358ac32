import { RunHandle } from "./run.js";
import { POLL_MS, Transport } from "./transport.js";
// It has to be unique and need not be secret. Node 18 and plain HTTP pages lack `randomUUID`.
function newKey() {
    return [Date.now(), Math.random(), Math.random()].map((part) => part.toString(36)).join("-");
}
/** One credential's view of one hub. It holds no connection, so there is nothing to close. */
export class Spoke {
    hub;
    constructor(options) {
        this.hub = new Transport(options);
    }
    /** Any method, tried once: not every method is safe to repeat. */
    call(method, params, { signal } = {}) {
        return this.hub.call(method, params, signal);
    }
    /** Posts a message once, however many attempts that takes. */
    async send(params, { signal } = {}) {
        const keyed = { ...params, idempotencyKey: params.idempotencyKey ?? newKey() };
        const { message, runs } = await this.hub.insist("messages.send", keyed, signal);
        return { message, runs: runs.map(({ id }) => this.run(id)) };
    }
    /** Asks an agent, in a new DM thread unless given a thread. It too posts once. */
    async ask(agent, text, options = {}) {
        const { threadId = "new", idempotencyKey = newKey(), artifactIds, signal } = options;
        const params = { agent, text, threadId, artifactIds, idempotencyKey };
        const { runs } = await this.hub.insist("threads.send", params, signal);
        // The text may wake others too.
        const wanted = agent.trim().replace(/^@/, "").toLowerCase();
        const run = runs.find((each) => each.agent === wanted || each.agentId === wanted);
        if (!run)
            throw new Error("the hub started no run");
        return this.run(run.id);
    }
    run(id) {
        return new RunHandle(this.hub, id);
    }
    /** All that the credential may see, once and in order: from the cursor, or else from now. */
    async *events({ after, epoch, signal } = {}) {
        after ??= (await this.hub.insist("hub.status", {}, signal)).seq;
        for (;;) {
            const params = { after, epoch, waitMs: POLL_MS };
            const page = await this.hub.insist("events.list", params, signal);
            yield* page.events;
            ({ seq: after, epoch } = page);
        }
    }
    /** Stores a file for a message's `artifactIds`. A Blob's type becomes its `mimeType`. */
    async upload(name, body, { signal } = {}) {
        // A stream as the body needs `duplex`, which TypeScript's RequestInit lacks.
        const init = { method: "POST", body, signal, duplex: "half" };
        const response = await this.hub.request(`/api/artifacts?name=${encodeURIComponent(name)}`, init);
        return (await response.json()).artifact;
    }
    /** Read the bytes from the response's `body`, `blob()` or `text()`. */
    download(artifactId, { signal } = {}) {
        return this.hub.request(`/api/artifacts/${encodeURIComponent(artifactId)}/content`, { signal });
    }
}
