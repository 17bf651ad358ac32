import { request, type IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";

import type { History, RunSeen } from "./history.js";

// The parts of the hub's results that the campaign looks at.

export interface Message {
  id: string;
  seq: number;
  text: string;
  author: { kind: string };
  runId?: string;
}

export interface Run {
  id: string;
  seq: number;
  agent: string;
  messageId: string;
  threadId: string;
  change?: { artifactId: string };
  changePending?: boolean;
  changeProblem?: string;
  status: string;
  text: string;
  trigger?: object;
  error?: { code: string; message: string };
}

export interface Task {
  id: string;
  seq: number;
  title: string;
  status: string;
}

export interface Event {
  seq: number;
  event: string;
  at: string;
  runId?: string;
  payload: {
    message?: Message;
    run?: Run;
    task?: Task;
    triggerId?: string;
    delta?: string;
    replace?: boolean;
  };
}

/** Any method's result. `queued` is a node's, for a message that is in its outbox. */
export interface Payload {
  seq?: number;
  epoch?: string;
  nextCursor?: string | null;
  token?: string;
  url?: string;
  secret?: string;
  runId?: string;
  data?: string;
  message?: Message;
  messages?: Message[];
  run?: Run;
  runs?: Run[];
  task?: Task | null;
  tasks?: Task[];
  lease?: string | null;
  events?: Event[];
  agents?: { name: string; status: string }[];
  sessions?: { session: string; problem?: object }[];
  workspaces?: { state: string; queued: number; refused: number }[];
}

export type Answer =
  | { outcome: "acknowledged"; payload: Payload; connection?: number }
  | { outcome: "refused" | "unknown"; code: string };

export interface Caller {
  call(method: string, params: object): Promise<Answer>;
}

/** A commit whose confirmation is lost also comes back as `unavailable`. */
export function failure(code: string): Answer {
  return { outcome: code === "unavailable" ? "unknown" : "refused", code };
}

export function agentOf(node: string): string {
  return node.replace("node", "agent");
}

export function editorOf(node: string): string {
  return node.replace("node", "editor");
}

export function terminalOf(node: string): string {
  return node.replace("node", "terminal");
}

export function recordRun(history: History, view: string, run: Run): void {
  const { id, messageId, status, text } = run;
  const node = run.agent.replace(/agent|editor|terminal/, "node");
  const seen: RunSeen = { type: "run", view, id, node, messageId, status, text };
  const byTrigger = run.trigger && true;
  const forTerminal = run.agent === terminalOf(node) || undefined;
  history.add({ ...seen, error: run.error?.code, why: run.error?.message, byTrigger, forTerminal });
}

/** Over HTTP, on a connection of its own. */
export function post(url: string, token: string, body: object, patienceMs: number) {
  return postText(url, { authorization: `Bearer ${token}` }, JSON.stringify(body), patienceMs);
}

/** Not with `fetch`, whose timeout Node.js 18 can lose in a garbage collection. */
export async function postText(
  url: string,
  headers: Record<string, string>,
  body: string,
  patienceMs: number,
): Promise<Answer> {
  const sent = request(url, { method: "POST", headers, agent: false });
  const timer = setTimeout(() => sent.destroy(), patienceMs);
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      sent.on("response", resolve).on("error", reject).end(body);
    });
    const payload = (await json(response)) as Payload & { error?: { code: string } };
    if (payload.error) return failure(payload.error.code);
    return { outcome: "acknowledged", payload };
  } catch {
    return { outcome: "unknown", code: "lost" };
  } finally {
    clearTimeout(timer);
  }
}
