// The hub's nouns and events. Times are RFC 3339, in UTC.

export type Role = "viewer" | "member" | "admin";
export type FinalStatus = "completed" | "failed" | "cancelled" | "timed_out";
export type RunStatus = "queued" | "waiting" | "running" | FinalStatus;

export interface Author {
  id: string;
  name: string;
  kind: "member" | "agent" | "system" | "key";
}

export interface Agent {
  id: string;
  name: string;
  provider: string;
  description: string;
  owner: string;
  node: string;
  status: "ready" | "busy" | "offline" | "needs_attention" | "archived" | "deleted";
  reason?: string;
}

export interface Channel {
  id: string;
  kind: "channel" | "dm";
  name: string;
}

export interface Artifact {
  id: string;
  name: string;
  mimeType: string;
  size: number;
  sha256: string;
  createdAt: string;
  runId?: string;
  messageId?: string;
  threadId?: string;
  /** Until a message takes it. */
  expiresAt?: string;
}

export interface Message {
  id: string;
  seq: number;
  channelId: string;
  threadId: string;
  author: Author;
  text: string;
  mentions: string[];
  artifacts: Artifact[];
  createdAt: string;
  /** The run that wrote it. */
  runId?: string;
  truncated: boolean;
}

export interface Thread {
  id: string;
  channelId: string;
  preview: string;
  participants: string[];
  messageCount: number;
  lastActivityAt: string;
}

export interface Run {
  id: string;
  agent: string;
  agentId: string;
  requester: string;
  origin: string;
  threadId: string;
  messageId: string;
  status: RunStatus;
  reason?: string;
  error?: { code: string; message: string };
  usage?: { inputTokens: number; outputTokens: number; costUsd?: number };
  finishedAt?: string;
  text: string;
  /** Lists and events cut a long text; `runs.get` and `runs.wait` never do. */
  truncated: boolean;
}

export interface Approval {
  id: string;
  runId: string;
  agent: string;
  owner: string;
  requester: string;
  /** Absent when the run asks to start. */
  tool?: string;
  detail: string;
  status: "pending" | "allowed" | "denied" | "expired" | "withdrawn";
}

export interface Delta {
  delta: string;
  /** `delta` is the whole text so far. */
  replace: boolean;
}

interface Frame<Name extends string, Payload> {
  seq: number;
  event: Name;
  at: string;
  threadId?: string;
  payload: Payload;
}

export type RunEvent = { runId: string } & (
  | Frame<`run.${"queued" | "started" | FinalStatus}`, { run: Run }>
  | Frame<"assistant.delta", Delta>
  | Frame<"tool.started", { toolId: string; name: string; input?: string }>
  | Frame<"tool.completed", { toolId: string; ok: boolean; output?: string }>
  | Frame<"exec.started", { execId: string; command: string }>
  | Frame<"exec.output", { execId: string; stream: "stdout" | "stderr"; output: string }>
  | Frame<"exec.completed", { execId: string; exitCode: number | null }>
  | Frame<`approval.${"requested" | "resolved"}`, { approval: Approval; run: Run }>
);

/** A hub also sends events that are not named here, so pass over those you do not know. */
export type HubEvent =
  | RunEvent
  | Frame<"message.created", { message: Message }>
  | Frame<"message.deleted", { messageId: string; channelId: string; threadId: string }>
  | Frame<`channel.${"created" | "deleted"}`, { channel: Channel }>
  | Frame<`agent.${"updated" | "deleted"}`, { agent: Agent }>;

/** A place in a workspace's log. A restore from a backup changes the epoch. */
export interface Cursor {
  after?: number;
  epoch?: string;
}
