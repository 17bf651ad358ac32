// Generated from shared/api by scripts/generate.sh. Do not edit.
// Times are RFC 3339, in UTC. A method is [its params, its result].

export type AgentStatus = "ready" | "busy" | "offline" | "needs_attention" | "archived" | "deleted";
export type ApprovalScope = "once" | "thread";
export type ApprovalStatus = "pending" | "allowed" | "denied" | "expired" | "withdrawn";
export type ChannelKind = "channel" | "dm";
export type Decision = "allow" | "deny";
export type DeliveryOutcome = "ignored" | "paused" | "refused" | "failed" | "posted";
export type Errc = "invalid_request" | "unauthorized" | "forbidden" | "not_found" | "conflict" | "cursor_expired" | "too_large" | "rate_limited" | "unavailable";
export type Isolate = "none" | "others" | "all";
export type Level = "deny" | "ask" | "read" | "write" | "full";
export type Order = "asc" | "desc";
export type PrincipalKind = "member" | "agent" | "system" | "key";
export type QuestionStatus = "pending" | "answered" | "expired" | "withdrawn";
export type Role = "viewer" | "member" | "admin";
export type RunStatus = "queued" | "waiting" | "running" | "completed" | "failed" | "cancelled" | "timed_out";
export type TaskStatus = "queued" | "running" | "completed" | "failed" | "cancelled" | "timed_out";
export type ToolErrc = "not_found" | "forbidden" | "requires_approval" | "failed" | "unfinished";
export type ToolKind = "builtin" | "node";
export type UsagePeriod = "day" | "week" | "month";
export type WebhookKind = "standard" | "github" | "gitlab";

export interface AccessChange {
  number: number;
  at: string;
  actor: string;
  what: string;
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
  status: AgentStatus;
  reason?: string;
  connected: boolean;
  inboxOnly: boolean;
  isolate?: Isolate;
  parallel?: number;
  access?: Level;
  repository?: string;
}

export interface ApiKey {
  id: string;
  name: string;
  role: Role;
  createdAt: string;
  creator: string;
  creatorId: string;
}

export interface Approval {
  id: string;
  runId: string;
  agent: string;
  owner: string;
  ownerId: string;
  requester: string;
  tool?: string;
  detail: string;
  status: ApprovalStatus;
  expiresAt: string;
  warning?: string;
}

export interface Artifact {
  id: string;
  name: string;
  mimeType: string;
  size: number;
  sha256: string;
  uploaderId: string;
  createdAt: string;
  runId?: string;
  messageId?: string;
  threadId?: string;
  expiresAt?: string;
}

export interface AuditApproval {
  id: string;
  status: ApprovalStatus;
  toStart: boolean;
  decidedBy?: string;
  tool?: string;
  detail?: string;
}

export interface AuditEntry {
  runId: string;
  at: string;
  requester: string;
  requesterId: string;
  origin: string;
  originId: string;
  agent: string;
  agentId: string;
  status: RunStatus;
  errorCode?: string;
  approvedLevel?: Level;
  approvals: AuditApproval[];
  withheld: boolean;
  request?: string;
}

export interface Author {
  id: string;
  name: string;
  kind: PrincipalKind;
}

export interface Beacon {
  server: string;
  secret: string;
}

export interface ChainLink {
  id: string;
  parentRunId?: string;
  agent: string;
  status: RunStatus;
  usage?: Usage;
}

export interface Change {
  artifactId: string;
  base: string;
  files: string[];
  fileCount: number;
  added: number;
  removed: number;
  autorun: string[];
}

export interface Channel {
  id: string;
  kind: ChannelKind;
  name: string;
  partyIds: string[];
  createdAt: string;
  topic: string;
  archived: boolean;
  readOnly: boolean;
}

export interface Device {
  id: string;
  member: string;
  memberId: string;
  label: string;
  nodeId?: string;
  createdAt: string;
  revoked: boolean;
  pairing?: Pairing;
  vouches: string[];
}

export interface EarlierWork {
  by: string;
  taskId?: string;
  result?: Message;
  patch?: Artifact;
  lacksPatch: boolean;
}

export interface Error {
  code: Errc;
  message: string;
  hint?: string;
  retryAfterMs?: number;
}

export interface InputLimits {
  textBytes: number;
  requestBytes: number;
  jsonDepth: number;
  answerBytes: number;
  artifactBytes: number;
  jsonValues: number;
}

export interface Member {
  id: string;
  name: string;
  role: Role;
  createdAt: string;
}

export interface Message {
  id: string;
  seq: number;
  channelId: string;
  threadId: string;
  author: Author;
  text: string;
  mentions: string[];
  createdAt: string;
  runId?: string;
  truncated: boolean;
  artifacts: Artifact[];
  editedAt?: string;
  pinned: boolean;
  reactions: Reaction[];
  forwardedFrom?: string;
  signature?: string;
}

export interface Node {
  id: string;
  name: string;
  owner: string;
  ownerId: string;
  online: boolean;
  lastSeenAt: string;
  capability?: number;
}

export interface OpenInvite {
  id: string;
  role: Role;
  member?: string;
  creator?: string;
  usesLeft: number;
  expiresAt: string;
}

export interface Pairing {
  deviceId: string;
  proof: string;
}

export interface PeriodUsage {
  runs: number;
  inputTokens: number;
  outputTokens: number;
  costUsd: number | null;
  runsWithoutCost?: number;
  start: string;
}

export interface Question {
  text: string;
  options: QuestionOption[];
  multiple: boolean;
  id: string;
  runId: string;
  agent: string;
  asker: string;
  askerId: string;
  status: QuestionStatus;
  answers: string[];
  expiresAt: string;
}

export interface QuestionOption {
  label: string;
  description: string;
}

export interface Reaction {
  emoji: string;
  names: string[];
}

export interface Run {
  id: string;
  seq: number;
  agent: string;
  agentId: string;
  nodeId: string;
  requester: string;
  requesterId: string;
  origin: string;
  originId: string;
  chainMemberIds: string[];
  chainId: string;
  depth: number;
  parentRunId?: string;
  channelId: string;
  threadId: string;
  messageId: string;
  status: RunStatus;
  reason?: string;
  approvedLevel?: Level;
  error?: RunError;
  usage?: Usage;
  createdAt: string;
  startedAt?: string;
  finishedAt?: string;
  text: string;
  truncated: boolean;
  retryOf?: string;
  othersWords: boolean;
  fromIsolatedRun: boolean;
  isolated: boolean;
  changePending: boolean;
  changeProblem?: string;
  change?: Change;
  pendingCorrections: string[];
  approvedLive: boolean;
  live: boolean;
  unverified?: string;
  trigger?: RunTrigger;
  fresh: boolean;
  finalText?: string;
  base?: string;
  deniedCalls: number;
  stopPending: boolean;
  refusedMemberIds: string[];
}

export interface RunError {
  code: string;
  message: string;
}

export interface RunTrigger {
  id: string;
  ownerId: string;
  hasWebhook: boolean;
}

export interface Session {
  id: string;
  createdAt: string;
  label?: string;
  nodeId?: string;
  node?: string;
  current: boolean;
}

export interface SignedApproval {
  id: string;
  runId: string;
  agent: string;
  owner: string;
  ownerId: string;
  requester: string;
  tool?: string;
  detail: string;
  status: ApprovalStatus;
  expiresAt: string;
  warning?: string;
  signature?: string;
}

export interface Spending {
  runs: number;
  inputTokens: number;
  outputTokens: number;
  costUsd: number | null;
  runsWithoutCost?: number;
  agent: string;
  origin: string;
  agentId: string;
  originId: string;
  formerAgent: boolean;
  formerOrigin: boolean;
}

export interface Task {
  id: string;
  seq: number;
  title: string;
  status: TaskStatus;
  priority: number;
  attempts: number;
  maxAttempts: number;
  leaseSeconds: number;
  creator: string;
  creatorId: string;
  assignee?: string;
  assigneeId?: string;
  agent?: string;
  worker?: string;
  workerId?: string;
  runId?: string;
  threadId?: string;
  links: TaskLinks;
  error?: RunError;
  createdAt: string;
  readyAt?: string;
  leaseExpiresAt?: string;
  body?: string;
  labels: string[];
  dependsOn: string[];
  waitingFor: string[];
  heldBy?: string;
}

export interface TaskBrief {
  id: string;
  links: TaskLinks;
  mustClaim: boolean;
}

export interface TaskLinks {
  branch?: string;
  pullRequest?: string;
  ticket?: string;
}

export interface TaskStep {
  seq: number;
  at: string;
  event: string;
  by?: string;
  runId?: string;
  note?: string;
}

export interface Thread {
  id: string;
  channelId: string;
  seq: number;
  preview: string;
  participants: string[];
  messageCount: number;
  lastActivityAt: string;
  startDeleted: boolean;
}

export interface Tool {
  name: string;
  kind: ToolKind;
  description: string;
  denied: boolean;
  owner?: string;
  status?: AgentStatus;
}

export interface ToolError {
  code: ToolErrc;
  message: string;
}

export interface Trigger {
  id: string;
  name: string;
  owner: string;
  ownerId: string;
  agent: string;
  agentId: string;
  channel?: string;
  channelId: string;
  text: string;
  webhook?: WebhookKind;
  url?: string;
  filter?: string;
  cron?: string;
  timezone: string;
  base?: string;
  paused: boolean;
  problem?: string;
  nextAt?: string;
  skipped: number;
  createdAt: string;
}

export interface TriggerDelivery {
  id: string;
  at: string;
  event: string;
  outcome: DeliveryOutcome;
  note?: string;
  runId?: string;
  runStatus?: RunStatus;
}

export interface Unread {
  channelId: string;
  readSeq: number;
  count: number;
  mentions: number;
  first?: UnreadMessage;
}

export interface UnreadMessage {
  id: string;
  seq: number;
  threadId: string;
}

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  costUsd?: number;
}

export interface UsageTotal {
  runs: number;
  inputTokens: number;
  outputTokens: number;
  costUsd: number | null;
  runsWithoutCost?: number;
}

export interface Webhook {
  id: string;
  url: string;
  owner: string;
  ownerId: string;
  createdAt: string;
  deliveredAt?: string;
  problem?: string;
}

export interface Methods {
  /** Delete an agent and free its name. Its messages stay. */
  "agents.delete": [
    { agent: string; },
    { agent: Agent; },
  ];
  /** One agent. */
  "agents.get": [
    { agent: string; },
    { agent: Agent; },
  ];
  /** The agents, each with its status. */
  "agents.list": [
    { cursor?: string | null; limit?: number | null; nodeId?: string | null; includeArchived?: boolean | null; },
    { agents: Agent[]; nextCursor: string | null; },
  ];
  /** Have one's own online nodes, or as an admin all, check their agents' sessions. */
  "agents.reconcile": [
    object,
    { nodes: Node[]; },
  ];
  /** Add an agent to the calling node. */
  "agents.register": [
    { name: string; provider: string; description?: string | null; project?: string | null; inboxOnly?: boolean | null; },
    { agent: Agent; },
  ];
  /** Say on what terms an agent takes requests, that its session is connected over MCP, or that it is gone for good. */
  "agents.report": [
    { agent: string; connected?: boolean | null; gone?: boolean | null; terms?: { isolate: Isolate; parallel: number; others: Level; members?: { memberId: string; level: Level; }[] | null; } | null; repository?: string | null; installed?: boolean | null; },
    { agent: Agent; },
  ];
  /** Change an agent's name, description or provider label. Its policy is not on the hub. */
  "agents.update": [
    { agent: string; name?: string | null; provider?: string | null; description?: string | null; },
    { agent: Agent; },
  ];
  /** The approvals that are pending, or have another status. */
  "approvals.list": [
    { cursor?: string | null; limit?: number | null; status?: ApprovalStatus | null; runId?: string | null; },
    { approvals: Approval[]; nextCursor: string | null; },
  ];
  /** Ask the owner whether a run may start, or may use a tool. */
  "approvals.request": [
    { runId: string; key: string; tool?: string | null; detail?: string | null; discreet?: boolean | null; warning?: string | null; },
    { approval: SignedApproval; run: Run; },
  ];
  /** Allow or deny, as the agent's owner. Nobody else can. The `scope` `thread` also allows the same people's later requests to that agent in that thread. `live` lets this one request into the owner's open terminal, whose permissions it then has. Allowing needs a `signature`. */
  "approvals.resolve": [
    { approvalId: string; decision: Decision; level?: Level | null; scope?: ApprovalScope | null; live?: boolean | null; signature?: string | null; },
    { approval: Approval; run: Run; },
  ];
  /** Add the next piece to an upload. Repeating the latest one is harmless. */
  "artifacts.append": [
    { artifactId: string; offset: number; data: string; last?: boolean | null; },
    { artifact: Artifact; },
  ];
  /** Begin to store a file of any size, in pieces. */
  "artifacts.begin": [
    { name: string; mimeType?: string | null; size?: number | null; },
    { artifactId: string; pieceBytes: number; },
  ];
  /** Drop an upload that no message has taken. */
  "artifacts.discard": [
    { artifactId: string; },
    { artifact: Artifact; },
  ];
  /** An artifact's bytes, or for one over 1 MiB the path that serves them. */
  "artifacts.download": [
    { artifactId: string; },
    { artifact: Artifact; encoding?: string; data?: string; url?: string; },
  ];
  /** One artifact, without its bytes. */
  "artifacts.get": [
    { artifactId: string; },
    { artifact: Artifact; },
  ];
  /** The files attached in a thread or a task's thread, or produced by a run. */
  "artifacts.list": [
    { cursor?: string | null; limit?: number | null; threadId?: string | null; runId?: string | null; taskId?: string | null; },
    { artifacts: Artifact[]; nextCursor: string | null; },
  ];
  /** A piece of an artifact, from an offset. */
  "artifacts.read": [
    { artifactId: string; offset: number; },
    { data: string; },
  ];
  /** Store a small file, for `artifactIds` of a message. */
  "artifacts.upload": [
    { name: string; mimeType?: string | null; data: string; idempotencyKey?: string | null; },
    { artifact: Artifact; },
  ];
  /** Who changed the members, their roles, the invites, API keys and machines, newest first. */
  "audit.access": [
    { cursor?: string | null; limit?: number | null; },
    { changes: AccessChange[]; nextCursor: string | null; },
  ];
  /** Who asked which agent or tool for what, and who approved. An admin also gets the runs in others' DMs, without any of their text. */
  "audit.list": [
    { cursor?: string | null; limit?: number | null; order?: Order | null; agent?: string | null; },
    { entries: AuditEntry[]; nextCursor: string | null; },
  ];
  /** Make a public channel. */
  "channels.create": [
    { name: string; idempotencyKey?: string | null; },
    { channel: Channel; },
  ];
  /** Delete a channel with its messages, and cancel its runs. */
  "channels.delete": [
    { channel: string; },
    { channel: Channel; },
  ];
  /** One channel or DM. */
  "channels.get": [
    { channel: string; },
    { channel: Channel; },
  ];
  /** Get a channel's messages in one's inbox. */
  "channels.join": [
    { channel: string; },
    { channel: Channel; },
  ];
  /** Keep a channel's messages out of one's inbox, but for mentions. */
  "channels.leave": [
    { channel: string; },
    { channel: Channel; },
  ];
  /** The public channels and the caller's DMs. */
  "channels.list": [
    { cursor?: string | null; limit?: number | null; includeArchived?: boolean | null; },
    { channels: Channel[]; nextCursor: string | null; },
  ];
  /** One channel or DM. A DM that has no message yet is in the lists from now on. */
  "channels.open": [
    { channel: string; },
    { channel: Channel; },
  ];
  /** Set a channel's topic; or as an admin rename it, archive it or make it read-only. */
  "channels.update": [
    { channel: string; name?: string | null; topic?: string | null; archived?: boolean | null; readOnly?: boolean | null; },
    { channel: Channel; },
  ];
  /** One's own devices, or another member's, oldest first. */
  "devices.list": [
    { member?: string | null; },
    { devices: Device[]; },
  ];
  /** List the caller's signing key as one of their devices, or replace its vouches. A revoked one stays revoked. */
  "devices.register": [
    { deviceId: string; pairing?: { deviceId: string; proof: string; } | null; vouches?: string[] | null; },
    { device: Device; },
  ];
  /** Mark one of one's own devices as revoked, which every node honours, and end its sign-in or its node. */
  "devices.revoke": [
    { deviceId: string; },
    { device: Device; },
  ];
  /** A page of the log; with `waitMs`, a long poll. */
  "events.list": [
    { cursor?: string | null; limit?: number | null; after?: number | null; epoch?: string | null; waitMs?: number | null; },
    { events: unknown[]; epoch: string; seq: number; nextCursor: string | null; },
  ];
  /** Replay the log after a cursor, then follow it live. */
  "events.subscribe": [
    { after?: number | null; epoch?: string | null; },
    { seq: number; epoch: string; },
  ];
  /** Where the hub publishes its addresses, if it does. Removing a member changes the `secret`. */
  "hub.beacon": [
    object,
    { beacon?: Beacon; },
  ];
  /** Prove which hub this is: its key and addresses, signed together with a nonce. */
  "hub.identify": [
    { nonce: string; },
    { key: string; fingerprint: string; addresses: string[]; signature: string; },
  ];
  /** Lease the public URL for a few seconds, or without `url` give it up. */
  "hub.share": [
    { holder: string; url?: string | null; beacon?: string | null; },
    { version: string; workspace: string; caller: Author; role: Role; seq: number; epoch: string; url: string; shareUrl?: string; httpUrl: string; capability?: number; },
  ];
  /** Who the caller is, where the log stands, which address invites use, and any `problem` that keeps the hub from storing writes. */
  "hub.status": [
    object,
    { version: string; workspace: string; caller: Author; role: Role; seq: number; epoch: string; url: string; shareUrl?: string; httpUrl: string; capability?: number; problem?: Error; },
  ];
  /** Mark the inbox as read up to a cursor. Listing alone marks nothing. */
  "inbox.ack": [
    { cursor: string; },
    object,
  ];
  /** What is unread: mentions and DMs first, then the channels that the caller joined. */
  "inbox.list": [
    { cursor?: string | null; limit?: number | null; },
    { messages: Message[]; cursor: string; nextCursor: string | null; },
  ];
  /** The workspace's standing instructions. */
  "instructions.get": [
    object,
    { text: string; notAcceptedOn: string[]; },
  ];
  /** Say which text this machine's owner has accepted. */
  "instructions.report": [
    { digest: string; },
    object,
  ];
  /** Replace the standing instructions. An agent gets them once its owner accepts them. With `previous`, it is a `conflict` if that is no longer their text. */
  "instructions.set": [
    { text: string; previous?: string | null; },
    { text: string; },
  ];
  /** Redeem an invite link for a credential; with `node`, for a node's. A browser that is signed in there as someone else gets a `conflict`, unless it gives `replace`. */
  "invites.accept": [
    { invite: string; name?: string | null; node?: string | null; idempotencyKey?: string | null; label?: string | null; replace?: boolean | null; },
    { token: string; member: Member; workspace: string; nodeId?: string; },
  ];
  /** Make an invite link: for a new member, which takes an admin, or for oneself. */
  "invites.create": [
    { role?: Role | null; self?: boolean | null; uses?: number | null; expiresInSeconds?: number | null; },
    { id: string; url: string; expiresAt: string; localOnly: boolean; },
  ];
  /** The invites that can still be used: one's own sign-in links, or as an admin all. */
  "invites.list": [
    { cursor?: string | null; limit?: number | null; },
    { invites: OpenInvite[]; nextCursor: string | null; },
  ];
  /** What an invite link offers. It stays unused. */
  "invites.preview": [
    { invite: string; },
    { workspace: string; invite: OpenInvite; },
  ];
  /** Make an invite link useless. */
  "invites.revoke": [
    { inviteId: string; },
    { invite: OpenInvite; },
  ];
  /** Make an API key, a `member` by default. Its token is shown only this once. */
  "keys.create": [
    { name: string; role?: Role | null; },
    { key: ApiKey; token: string; hubUrl?: string; },
  ];
  /** The API keys, without their tokens. */
  "keys.list": [
    { cursor?: string | null; limit?: number | null; },
    { keys: ApiKey[]; nextCursor: string | null; },
  ];
  /** End an API key by name or id: its connections close and its runs are cancelled. */
  "keys.revoke": [
    { key: string; },
    { key: ApiKey; },
  ];
  /** One member, or an API key. */
  "members.get": [
    { member: string; },
    { member: Member; },
  ];
  /** The people in the workspace. */
  "members.list": [
    { cursor?: string | null; limit?: number | null; },
    { members: Member[]; nextCursor: string | null; },
  ];
  /** End a member's credentials and requests, and archive their agents. History stays. */
  "members.remove": [
    { member: string; },
    { member: Member; },
  ];
  /** Change a member's role. */
  "members.update": [
    { member: string; role: Role; },
    { member: Member; },
  ];
  /** Delete a message, and its text wherever the hub has kept it. Its unfinished runs are cancelled. Forwarded copies stay. */
  "messages.delete": [
    { messageId: string; },
    { messageId: string; channelId: string; threadId: string; },
  ];
  /** Replace the text of one's own message, wherever the hub has kept it. It wakes nobody new. A request that its agent's owner has been asked to approve is asked again. */
  "messages.edit": [
    { messageId: string; text: string; signature?: string | null; },
    { message: Message; },
  ];
  /** Post a copy of a message and its files in another channel. It wakes nobody. */
  "messages.forward": [
    { messageId: string; channel: string; idempotencyKey?: string | null; },
    { message: Message; },
  ];
  /** One message. */
  "messages.get": [
    { messageId: string; },
    { message: Message; },
  ];
  /** A channel's messages, replies included; or with `pinned`, only those. */
  "messages.list": [
    { cursor?: string | null; limit?: number | null; order?: Order | null; channel: string; pinned?: boolean | null; },
    { messages: Message[]; nextCursor: string | null; },
  ];
  /** Pin a message in its channel, or `remove` the pin. */
  "messages.pin": [
    { messageId: string; remove?: boolean | null; },
    { message: Message; },
  ];
  /** Add one's reaction to a message, or `remove` it. */
  "messages.react": [
    { messageId: string; emoji: string; remove?: boolean | null; },
    { message: Message; },
  ];
  /** The messages that hold every term, newest first. */
  "messages.search": [
    { cursor?: string | null; limit?: number | null; query: string; channel?: string | null; },
    { messages: Message[]; nextCursor: string | null; },
  ];
  /** Post a message, and start a run for each agent that it wakes. */
  "messages.send": [
    { channel: string; text: string; threadId?: string | null; idempotencyKey?: string | null; artifactIds?: string[] | null; signature?: string | null; fresh?: boolean | null; },
    { message: Message; runs: Run[]; },
  ];
  /** Make this connection the node's only one, and get its agents and runs. */
  "nodes.attach": [
    { capability?: number | null; },
    { seq: number; epoch: string; member: Member; limits: InputLimits; agents: Agent[]; runs: Run[]; capability?: number; beacon?: Beacon; },
  ];
  /** The machines in the workspace, and which are online. */
  "nodes.list": [
    { cursor?: string | null; limit?: number | null; },
    { nodes: Node[]; nextCursor: string | null; },
  ];
  /** End a machine's credential, and the sign-ins and links that came from it, and archive its agents. */
  "nodes.revoke": [
    { nodeId: string; },
    { node: Node; },
  ];
  /** Where the caller's notifications go. */
  "notifications.get": [
    object,
    { phoneUrl?: string; desktopNodeIds: string[]; },
  ];
  /** Turn the caller's notifications on or off, for their `phone` or for the calling node's `desktop`. */
  "notifications.set": [
    { phone?: boolean | null; desktop?: boolean | null; },
    { phoneUrl?: string; desktopNodeIds: string[]; },
  ];
  /** Send the caller a notification. */
  "notifications.test": [
    object,
    { phoneUrl?: string; desktopNodeIds: string[]; },
  ];
  /** Answer an agent's question, as the one who asked for its run. Repeating an answer changes nothing. */
  "questions.answer": [
    { questionId: string; answers?: string[] | null; signature?: string | null; },
    { question: Question; run: Run; },
  ];
  /** Put a running agent's question to whoever asked for its run. */
  "questions.ask": [
    { text: string; options?: { label: string; description: string; }[] | null; multiple?: boolean | null; runId: string; key: string; },
    { question: Question; run: Run; signature?: string; },
  ];
  /** Agents' questions that are pending, or have another status. With `runId` alone, all of that run's. */
  "questions.list": [
    { cursor?: string | null; limit?: number | null; status?: QuestionStatus | null; runId?: string | null; },
    { questions: Question[]; nextCursor: string | null; },
  ];
  /** Say that the calling run waits for this one, which fails if that would deadlock. */
  "runs.await": [
    { runId: string; timeoutMs?: number | null; },
    object,
  ];
  /** Cancel a run and all that it caused. A finished run comes back unchanged. */
  "runs.cancel": [
    { runId: string; },
    { run: Run; },
  ];
  /** The runs of this one's chain, and what they used. Who began it gets them all, and others those that they may see. */
  "runs.chain": [
    { runId: string; },
    { runs: ChainLink[]; total: UsageTotal; },
  ];
  /** Get the right to start a run, which is granted once. */
  "runs.claim": [
    { runId: string; claim: string; isolated?: boolean | null; live?: boolean | null; unverified?: string | null; },
    { run: Run; request: Message; channel: Channel; history: Message[]; instructions: string; },
  ];
  /** One run's events; with `waitMs`, a long poll. */
  "runs.events": [
    { cursor?: string | null; limit?: number | null; after?: number | null; epoch?: string | null; waitMs?: number | null; runId: string; snapshots?: boolean | null; },
    { events: unknown[]; epoch: string; seq: number; nextCursor: string | null; },
  ];
  /** A run's request, thread and approvals with their signatures, for its node to check. */
  "runs.evidence": [
    { runId: string; },
    { request: Message; history: Message[]; retry?: string; approvals: SignedApproval[]; devices: Device[]; task?: TaskBrief; earlier: EarlierWork[]; },
  ];
  /** One run, with its whole answer so far. */
  "runs.get": [
    { runId: string; },
    { run: Run; },
  ];
  /** Runs, by agent, thread or status. */
  "runs.list": [
    { cursor?: string | null; limit?: number | null; order?: Order | null; agent?: string | null; threadId?: string | null; status?: RunStatus | null; unseen?: boolean | null; },
    { runs: Run[]; nextCursor: string | null; },
  ];
  /** Take the caller's own ended runs out of the `unseen` list. */
  "runs.markSeen": [
    { runIds?: string[] | null; },
    object,
  ];
  /** Add a run's events, each stored once however often it is sent, and its outcome. A run that has ended takes only the outcome's `usage`, if it has none yet. */
  "runs.report": [
    { runId: string; offset: number; events?: { event: string; payload?: unknown; }[] | null; outcome?: { status: RunStatus; error?: { code: string; message: string; } | null; usage?: { inputTokens: number; outputTokens: number; costUsd?: number | null; } | null; signature?: string | null; lastMessage?: { start: number; size: number; } | null; } | null; },
    { status: RunStatus; },
  ];
  /** Say what an isolated run has changed, even after it has ended. The first report stands. */
  "runs.reportChange": [
    { runId: string; change?: { artifactId: string; base: string; files?: string[] | null; fileCount: number; added: number; removed: number; autorun?: string[] | null; } | null; problem?: string | null; },
    object,
  ];
  /** Ask again with a run's message as it now reads, in a new chain with a new budget. A repeat gives the same new run. */
  "runs.retry": [
    { runId: string; signature?: string | null; },
    { run: Run; },
  ];
  /** Post a correction in an unfinished run's thread, as its requester or its agent's owner. If the run completes before the agent has had it, it becomes the thread's next run. */
  "runs.steer": [
    { runId: string; text: string; idempotencyKey?: string | null; signature?: string | null; },
    { run: Run; message: Message; },
  ];
  /** The run once it has ended, or as it is when the time runs out. */
  "runs.wait": [
    { runId: string; timeoutMs?: number | null; },
    { run: Run; },
  ];
  /** Sign out: the caller's credential ends, and a browser loses its cookie. */
  "sessions.end": [
    object,
    { workspace: string; },
  ];
  /** One's own sign-ins: those of browsers, and any other that is not a node's. */
  "sessions.list": [
    { cursor?: string | null; limit?: number | null; },
    { sessions: Session[]; nextCursor: string | null; },
  ];
  /** End one of one's own sign-ins, and the links that it made. With `all`, end all but the caller's, and every link that would sign one in. */
  "sessions.revoke": [
    { sessionId?: string | null; all?: boolean | null; },
    { sessions: Session[]; },
  ];
  /** Cancel a task and its run. A finished task comes back unchanged. */
  "tasks.cancel": [
    { taskId: string; note?: string | null; links?: { branch?: string | null; pullRequest?: string | null; ticket?: string | null; } | null; idempotencyKey?: string | null; },
    { task: Task; },
  ];
  /** Lease this task, or the most urgent one. Both results are null if none is ready. */
  "tasks.claim": [
    { taskId?: string | null; idempotencyKey?: string | null; labels?: string[] | null; },
    { task: Task | null; lease: string | null; },
  ];
  /** End a leased task as done. */
  "tasks.complete": [
    { taskId: string; note?: string | null; links?: { branch?: string | null; pullRequest?: string | null; ticket?: string | null; } | null; idempotencyKey?: string | null; lease: string; },
    { task: Task; },
  ];
  /** Add a task. With `agent` it is run by that agent; otherwise a worker claims it. */
  "tasks.create": [
    { title: string; body?: string | null; priority?: number | null; agent?: string | null; assignee?: string | null; links?: { branch?: string | null; pullRequest?: string | null; ticket?: string | null; } | null; maxAttempts?: number | null; leaseSeconds?: number | null; idempotencyKey?: string | null; signature?: string | null; dependsOn?: string[] | null; labels?: string[] | null; },
    { task: Task; },
  ];
  /** End a leased task, or the calling run's own, as failed; or with `retry` give it back for another attempt. */
  "tasks.fail": [
    { taskId: string; note?: string | null; links?: { branch?: string | null; pullRequest?: string | null; ticket?: string | null; } | null; idempotencyKey?: string | null; lease?: string | null; retry?: boolean | null; },
    { task: Task; },
  ];
  /** One task, its timeline and its latest run. */
  "tasks.get": [
    { taskId: string; cursor?: string | null; limit?: number | null; },
    { task: Task; timeline: TaskStep[]; nextCursor: string | null; run?: Run; },
  ];
  /** Tasks, by status or assignee. */
  "tasks.list": [
    { cursor?: string | null; limit?: number | null; order?: Order | null; status?: TaskStatus | null; agent?: string | null; assignee?: string | null; },
    { tasks: Task[]; nextCursor: string | null; },
  ];
  /** Renew a lease. A stale one is a `conflict`. */
  "tasks.progress": [
    { taskId: string; note?: string | null; links?: { branch?: string | null; pullRequest?: string | null; ticket?: string | null; } | null; idempotencyKey?: string | null; lease: string; },
    { task: Task; },
  ];
  /** Queue a task that failed, timed out or was cancelled, with all its attempts. */
  "tasks.retry": [
    { taskId: string; note?: string | null; links?: { branch?: string | null; pullRequest?: string | null; ticket?: string | null; } | null; idempotencyKey?: string | null; signature?: string | null; },
    { task: Task; },
  ];
  /** Add a note or links to a task, or change its priority, assignee, labels or the tasks that it waits for. */
  "tasks.update": [
    { taskId: string; note?: string | null; links?: { branch?: string | null; pullRequest?: string | null; ticket?: string | null; } | null; idempotencyKey?: string | null; priority?: number | null; assignee?: string | null; dependsOn?: string[] | null; labels?: string[] | null; },
    { task: Task; },
  ];
  /** Cancel every run in a thread that the caller may cancel, and all that they caused. */
  "threads.cancel": [
    { threadId: string; },
    { runs: Run[]; },
  ];
  /** One thread and its messages. */
  "threads.get": [
    { cursor?: string | null; limit?: number | null; order?: Order | null; threadId: string; channel?: string | null; },
    { thread: Thread; messages: Message[]; nextCursor: string | null; },
  ];
  /** The thread in which `agent` can go on with this one; ask it there with `threads.send`. From a DM, the end of the thread and its change are copied to the caller's DM with that agent. */
  "threads.handOver": [
    { threadId: string; agent: string; },
    { threadId: string; channelId: string; },
  ];
  /** A channel's threads, each summed up. `expand` adds the first message, the last 3 replies, the last 10 runs and all unfinished runs of each. */
  "threads.list": [
    { cursor?: string | null; limit?: number | null; order?: Order | null; channel: string; expand?: boolean | null; },
    { messages: Message[]; runs: Run[]; threads: Thread[]; nextCursor: string | null; },
  ];
  /** Post in a thread, waking `agent` too. The thread `new` starts one in the DM with it. */
  "threads.send": [
    { threadId: string; text: string; agent?: string | null; artifactIds?: string[] | null; idempotencyKey?: string | null; signature?: string | null; },
    { message: Message; runs: Run[]; },
  ];
  /** Take a tool off the deny list. Its node's policy still applies. */
  "tools.allow": [
    { name: string; },
    { denied: string[]; },
  ];
  /** Refuse a tool to every `tools.invoke`. */
  "tools.deny": [
    { name: string; },
    { denied: string[]; },
  ];
  /** Use the tool `name` (or `tool`) and wait for it. A tool's failure is a result, with `ok` false. An owner is asked for approval only with `confirm`. */
  "tools.invoke": [
    { name?: string | null; tool?: string | null; args?: unknown; threadId?: string | null; agent?: string | null; confirm?: boolean | null; timeoutMs?: number | null; idempotencyKey?: string | null; signature?: string | null; },
    { ok: boolean; output: unknown; error?: ToolError; runId?: string; },
  ];
  /** Spoke's own tools and the nodes' tools. */
  "tools.list": [
    { cursor?: string | null; limit?: number | null; },
    { tools: Tool[]; nextCursor: string | null; },
  ];
  /** Wait on for a tool that `tools.invoke` left unfinished or awaiting approval. */
  "tools.wait": [
    { runId: string; timeoutMs?: number | null; },
    { ok: boolean; output: unknown; error?: ToolError; runId?: string; },
  ];
  /** Make a trigger, which posts `text` to `agent` on a `webhook` or a `cron` schedule. A webhook's secret is shown only here. */
  "triggers.create": [
    { name: string; agent: string; channel: string; text: string; webhook?: WebhookKind | null; filter?: string | null; cron?: string | null; timezone?: string | null; base?: string | null; },
    { trigger: Trigger; url?: string; secret?: string; },
  ];
  /** Delete your trigger, or as an admin anyone's, and cancel its runs. */
  "triggers.delete": [
    { trigger: string; },
    { trigger: Trigger; },
  ];
  /** Have your trigger post now, even if it is paused. */
  "triggers.fire": [
    { trigger: string; idempotencyKey?: string | null; },
    { run: Run; },
  ];
  /** One trigger, with its last deliveries. */
  "triggers.get": [
    { trigger: string; },
    { trigger: Trigger; deliveries: TriggerDelivery[]; },
  ];
  /** The workspace's triggers. */
  "triggers.list": [
    { cursor?: string | null; limit?: number | null; },
    { triggers: Trigger[]; nextCursor: string | null; },
  ];
  /** The next times of a schedule. */
  "triggers.preview": [
    { cron: string; timezone?: string | null; after?: string | null; limit?: number | null; },
    { times: string[]; },
  ];
  /** Change, pause or resume your trigger. An admin can pause anyone's. */
  "triggers.update": [
    { trigger: string; agent?: string | null; channel?: string | null; text?: string | null; filter?: string | null; cron?: string | null; timezone?: string | null; base?: string | null; paused?: boolean | null; newSecret?: boolean | null; },
    { trigger: Trigger; url?: string; secret?: string; },
  ];
  /** For each channel, how many messages the caller has not read, up to 100, and the first of them. Only its latest 500 are looked at, but `mentions` counts every unread one. */
  "unread.list": [
    { cursor?: string | null; limit?: number | null; },
    { unread: Unread[]; nextCursor: string | null; },
  ];
  /** Mark a channel as read up to a `seq`. */
  "unread.mark": [
    { channel: string; seq: number; },
    { channelId: string; readSeq: number; },
  ];
  /** Mark up to 200 messages as read, and no others. */
  "unread.markSeen": [
    { messageIds?: string[] | null; },
    object,
  ];
  /** The unread messages that mention the caller, newest first. */
  "unread.mentions": [
    { cursor?: string | null; limit?: number | null; },
    { messages: Message[]; nextCursor: string | null; },
  ];
  /** Runs, tokens and cost by agent and person, in total and by `period`. An admin's counts every run, and others' those that they may see. */
  "usage.list": [
    { cursor?: string | null; limit?: number | null; days?: number | null; period?: UsagePeriod | null; },
    { usage: Spending[]; nextCursor: string | null; total?: UsageTotal; periods: PeriodUsage[]; },
  ];
  /** Have the hub post to `url` when a run that you may see ends or waits for approval. The secret is shown only here. */
  "webhooks.create": [
    { url: string; },
    { webhook: Webhook; secret?: string; },
  ];
  /** End an outgoing webhook. */
  "webhooks.delete": [
    { webhookId: string; },
    { webhook: Webhook; secret?: string; },
  ];
  /** The outgoing webhooks. */
  "webhooks.list": [
    { cursor?: string | null; limit?: number | null; },
    { webhooks: Webhook[]; nextCursor: string | null; },
  ];
}

export interface Payloads {
  "agent.archived": { agent: Agent; };
  "agent.deleted": { agent: Agent; };
  "agent.registered": { agent: Agent; };
  "agent.updated": { agent: Agent; };
  "approval.requested": { approval: Approval; run: Run; };
  "approval.resolved": { approval: Approval; run: Run; };
  "assistant.delta": { delta: string; replace: boolean; };
  "beacon.updated": object;
  "change.reported": { run: Run; };
  "change.seen": object;
  "channel.created": { channel: Channel; };
  "channel.deleted": { channel: Channel; };
  "channel.updated": { channel: Channel; };
  "correction.delivered": { messageId: string; };
  "device.updated": { deviceId: string; };
  "exec.completed": { execId: string; exitCode: number | null; failed?: boolean; };
  "exec.output": { execId: string; stream: string; output: string; };
  "exec.started": { execId: string; command: string; };
  "instructions.accepted": object;
  "instructions.updated": { text: string; };
  "invite.updated": object;
  "key.created": { key: ApiKey; };
  "key.revoked": { key: ApiKey; };
  "member.joined": { member: Member; };
  "member.removed": { member: Member; };
  "member.updated": { member: Member; };
  "message.created": { message: Message; startsThread: boolean; };
  "message.deleted": { messageId: string; channelId: string; threadId: string; };
  "message.updated": { message: Message; };
  "node.offline": { node: Node; };
  "node.online": { node: Node; };
  "node.reconcile": { node: Node; };
  "node.revoked": { node: Node; };
  "notification.sent": { text: string; url: string; };
  "notifications.updated": object;
  "question.asked": { question: Question; run: Run; };
  "question.resolved": { question: Question; run: Run; };
  "run.cancelled": { run: Run; };
  "run.completed": { run: Run; };
  "run.failed": { run: Run; };
  "run.queued": { run: Run; };
  "run.started": { run: Run; };
  "run.steered": { run: Run; };
  "run.timed_out": { run: Run; };
  "session.ended": { workspace: string; };
  "stop.confirmed": { runId: string; };
  "task.cancelled": { task: Task; step: TaskStep; };
  "task.claimed": { task: Task; step: TaskStep; };
  "task.completed": { task: Task; step: TaskStep; };
  "task.created": { task: Task; step: TaskStep; };
  "task.dispatched": { task: Task; step: TaskStep; };
  "task.failed": { task: Task; step: TaskStep; };
  "task.progress": { task: Task; step: TaskStep; };
  "task.requeued": { task: Task; step: TaskStep; };
  "task.retried": { task: Task; step: TaskStep; };
  "task.started": { task: Task; step: TaskStep; };
  "task.timed_out": { task: Task; step: TaskStep; };
  "task.updated": { task: Task; step: TaskStep; };
  "tool.completed": { toolId: string; ok: boolean; output?: string; };
  "tool.started": { toolId: string; name: string; input?: string; };
  "tools.updated": { denied: string[]; };
  "trigger.updated": { triggerId: string; };
  "unread.marked": { channelId: string; readSeq: number; };
  "webhook.updated": { webhookId: string; };
}
