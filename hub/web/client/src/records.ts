// The hub's nouns and events. Times are RFC 3339, in UTC.

export type Role = "viewer" | "member" | "admin";
export type Level = "deny" | "ask" | "read" | "write" | "full";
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
  ownerId: string;
  node: string;
  nodeId: string;
  status: "ready" | "busy" | "offline" | "needs_attention" | "archived" | "deleted";
  reason?: string;
  /** It reads its inbox, and cannot be run. */
  inboxOnly: boolean;
  /** Which runs get a checkout and a sandbox. Absent, as the next two, until its node has said. */
  isolate?: "none" | "others" | "all";
  /** Isolated threads at once. */
  parallel?: number;
  /** The caller's own level. Never in an event. */
  access?: Level;
}

export interface Member {
  id: string;
  name: string;
  role: Role;
  createdAt: string;
}

export interface Node {
  id: string;
  name: string;
  owner: string;
  ownerId: string;
  online: boolean;
  lastSeenAt: string;
}

export interface Channel {
  id: string;
  kind: "channel" | "dm";
  name: string;
  partyIds: string[];
  topic: string;
  archived: boolean;
  /** Only admins post. */
  readOnly: boolean;
}

export interface Unread {
  channelId: string;
  readSeq: number;
  /** It stops at 100. */
  count: number;
  mentions: number;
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
  editedAt?: string;
  pinned: boolean;
  reactions: { emoji: string; names: string[] }[];
  /** The handle of its first author. */
  forwardedFrom?: string;
}

export interface Thread {
  id: string;
  channelId: string;
  /** That of its first message. */
  seq: number;
  preview: string;
  participants: string[];
  messageCount: number;
  lastActivityAt: string;
}

/** All that isolated runs have changed in one thread so far. Its artifact is a git patch. */
export interface Change {
  artifactId: string;
  /** The owner's commit that the thread began from. */
  base: string;
  /** At most 100 of `fileCount`. */
  files: string[];
  fileCount: number;
  /** Lines. */
  added: number;
  removed: number;
  /** Files that run by themselves, such as hooks and CI. */
  autorun: string[];
}

export interface Run {
  id: string;
  seq: number;
  agent: string;
  agentId: string;
  requester: string;
  requesterId: string;
  origin: string;
  originId: string;
  chainMemberIds: string[];
  parentRunId?: string;
  retryOf?: string;
  channelId: string;
  threadId: string;
  messageId: string;
  status: RunStatus;
  reason?: string;
  error?: { code: string; message: string };
  usage?: { inputTokens: number; outputTokens: number; costUsd?: number };
  createdAt: string;
  startedAt?: string;
  finishedAt?: string;
  text: string;
  /** Lists and events cut a long text; `runs.get` and `runs.wait` never do. */
  truncated: boolean;
  /** Its chain or thread holds words that are not those of the agent's owner. */
  othersWords: boolean;
  fromIsolatedRun: boolean;
  /** Known once it has started. */
  isolated: boolean;
  /** Its node has yet to say what it changed, which may come after the run's end. */
  changePending: boolean;
  changeProblem?: string;
  change?: Change;
}

export interface Approval {
  id: string;
  runId: string;
  agent: string;
  owner: string;
  ownerId: string;
  requester: string;
  /** Absent when the run asks to start. */
  tool?: string;
  detail: string;
  status: "pending" | "allowed" | "denied" | "expired" | "withdrawn";
  expiresAt: string;
  /** Why this needs more care than the agent's usual requests. */
  warning?: string;
}

export interface Task {
  id: string;
  seq: number;
  title: string;
  body?: string;
  status: "queued" | "running" | FinalStatus;
  /** 1 goes first. */
  priority: number;
  attempts: number;
  maxAttempts: number;
  creator: string;
  creatorId: string;
  assignee?: string;
  assigneeId?: string;
  agent?: string;
  worker?: string;
  runId?: string;
  threadId?: string;
  links: { branch?: string; pullRequest?: string; ticket?: string };
  error?: { code: string; message: string };
  createdAt: string;
}

export interface TaskStep {
  seq: number;
  at: string;
  event: string;
  by?: string;
  runId?: string;
  note?: string;
}

export interface Status {
  version: string;
  workspace: string;
  caller: Author;
  role: Role;
  seq: number;
  epoch: string;
  /** The public address, while the hub is shared. */
  shareUrl?: string;
  /** Why the hub cannot store writes, such as a full disk. */
  problem?: { code: string; message: string; hint?: string };
}

/** A sign-in: a person's credential that is not a node's. */
export interface Session {
  id: string;
  createdAt: string;
  label?: string;
  /** The machine that it came from. Revoking that ends it. */
  nodeId?: string;
  node?: string;
  current: boolean;
}

export interface Invite {
  id: string;
  role: Role;
  /** Whom it signs in; absent if it makes a new member. */
  member?: string;
  creator?: string;
  usesLeft: number;
  expiresAt: string;
}

export interface ApiKey {
  id: string;
  name: string;
  role: Role;
  creator: string;
  createdAt: string;
}

export interface AuditEntry {
  runId: string;
  at: string;
  requester: string;
  origin: string;
  agent: string;
  status: RunStatus;
  errorCode?: string;
  approvals: {
    id: string;
    status: Approval["status"];
    decidedBy?: string;
    tool?: string;
    detail?: string;
  }[];
  /** The run is in a DM that the reader may not see. */
  withheld: boolean;
  request?: string;
}

export interface Spending {
  agent: string;
  origin: string;
  runs: number;
  inputTokens: number;
  outputTokens: number;
  costUsd: number;
  agentId: string;
  originId: string;
  /** It no longer holds that handle, which may now be another's. */
  formerAgent: boolean;
  formerOrigin: boolean;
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
  | Frame<"message.created", { message: Message; startsThread: boolean }>
  | Frame<"change.reported", { run: Run }>
  | Frame<"message.updated", { message: Message }>
  | Frame<"message.deleted", { messageId: string; channelId: string; threadId: string }>
  | Frame<`channel.${"created" | "updated" | "deleted"}`, { channel: Channel }>
  | Frame<`agent.${"registered" | "updated" | "archived" | "deleted"}`, { agent: Agent }>
  | Frame<`member.${"joined" | "updated" | "removed"}`, { member: Member }>
  | Frame<`node.${"online" | "offline" | "revoked"}`, { node: Node }>
  | Frame<"unread.marked", { channelId: string; readSeq: number }>;

/** A place in a workspace's log. A restore from a backup changes the epoch. */
export interface Cursor {
  after?: number;
  epoch?: string;
}
