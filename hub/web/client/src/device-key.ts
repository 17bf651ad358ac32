import {
  CURVE,
  digest,
  digestOfAll,
  idOfPoint,
  makeSignature,
  openSignature,
  randomText,
  type Statement,
} from "./signature.js";
import type { Approval, Artifact, Message, ParamsOf, Question, Run } from "./types.js";

export interface MessageToSign {
  text: string;
  /** The channel's name. A DM is "@" and the other party's name. */
  channel: string;
  threadId?: string;
  /** The `agent` of `threads.send`. */
  agent?: string;
  /** In the order of `artifactIds`. Hash them yourself, with `sha256Of`. */
  files?: Pick<Artifact, "name" | "sha256">[];
}

/** One device's key for one workspace. Each `sign…` gives the `signature` param of a method. */
export class DeviceKey {
  private constructor(
    /** Its fingerprint. */
    readonly id: string,
    /** What to keep. IndexedDB stores it as it is. */
    readonly pair: CryptoKeyPair,
    private readonly point: Uint8Array<ArrayBuffer>,
  ) {}

  /** A program that keeps its key in a file needs it to be `extractable`. */
  static async generate({ extractable = false } = {}): Promise<DeviceKey> {
    return DeviceKey.from(await crypto.subtle.generateKey(CURVE, extractable, ["sign", "verify"]));
  }

  static async from(pair: CryptoKeyPair): Promise<DeviceKey> {
    const point = new Uint8Array(await crypto.subtle.exportKey("raw", pair.publicKey));
    return new DeviceKey(await idOfPoint(point), pair, point);
  }

  /** Any statement. It gets the time and a nonce, unless it has them. */
  sign(statement: Pick<Statement, "act"> & Partial<Statement>): Promise<string> {
    const whole = { at: new Date().toISOString(), nonce: randomText(), ...statement };
    return makeSignature(this.pair.privateKey, this.point, whole);
  }

  /** For `messages.send` and `threads.send`. */
  async signMessage({ text, channel, threadId, agent, files }: MessageToSign): Promise<string> {
    const digests = (files ?? []).map(({ name, sha256 }) => digestOfAll([name, sha256]));
    return this.sign({
      act: "message",
      text: await digest(text),
      channel,
      threadId,
      agent,
      files: await Promise.all(digests),
    });
  }

  /**
   * For `messages.edit`. The nonce stays, so an edit is not a second request. So does the rest of
   * the statement, which must therefore be by this key or one of `ownDevices`: else it gives nothing.
   */
  async signEdit(
    original: Pick<Message, "signature">,
    text: string,
    ownDevices: string[] = [],
  ): Promise<string | undefined> {
    const opened = await openSignature(original.signature);
    if (!opened || ![this.id, ...ownDevices].includes(opened.deviceId)) return undefined;
    const { statement } = opened;
    if (statement.author || !["message", "task", "correction"].includes(statement.act))
      return undefined;
    return this.sign({ ...statement, text: await digest(text) });
  }

  /** For `runs.steer`. */
  async signCorrection(run: Pick<Run, "threadId" | "agentId">, text: string): Promise<string> {
    const { threadId, agentId: agent } = run;
    return this.sign({ act: "correction", text: await digest(text), threadId, agent });
  }

  /** For `tasks.create` with an agent. */
  async signTask(task: ParamsOf<"tasks.create">): Promise<string> {
    const { title, body, agent, assignee, maxAttempts, links } = task;
    const linked = [links?.branch, links?.pullRequest, links?.ticket].map((each) => each ?? "");
    const text = await digest(typeof body === "string" ? `${title}\n\n${body}` : title);
    return this.sign({
      act: "task",
      text,
      agent: agent ?? assignee ?? undefined,
      runs: maxAttempts ?? 1,
      subject: linked.some(Boolean) ? await digestOfAll(linked) : undefined,
    });
  }

  /** For `runs.retry`, given the run's message. `tasks.retry` also needs the task's `maxAttempts`. */
  async signRetry(request: Message, runs = 1): Promise<string | undefined> {
    const subject = (await openSignature(request.signature))?.statement.nonce;
    return subject && this.sign({ act: "retry", subject, runs });
  }

  /** For `approvals.resolve` that allows. Pass the approval as it was shown to the person. */
  async signApproval(
    { runId, agent, requester, tool, detail, warning = "" }: Approval,
    { level, scope, live }: Pick<Statement, "level" | "scope" | "live"> = {},
  ): Promise<string> {
    const what = tool === undefined ? "start" : `tool ${tool}`;
    const subject = await digestOfAll([runId, agent, requester, what, detail, warning]);
    return this.sign({ act: "approval", subject, level, scope, live });
  }

  /** For `questions.answer`. Pass the question as it was shown to the person. */
  async signAnswer({ runId, text, options }: Question, answers: string[]): Promise<string> {
    const choices = options.flatMap(({ label, description }) => [label, description]);
    const subject = await digestOfAll([runId, text, ...choices]);
    return this.sign({ act: "answer", subject, text: await digestOfAll(answers) });
  }

  /** For `devices.register`. Whoever trusts this key will trust that device as much. */
  signVouch(deviceId: string): Promise<string> {
    return this.sign({ act: "vouch", subject: deviceId });
  }
}
