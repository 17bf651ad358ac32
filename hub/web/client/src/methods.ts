import type * as Is from "./records.js";

interface Paging {
  cursor?: string | null;
  limit?: number;
}
type Ordered = Paging & { order?: "asc" | "desc" };
type List<Name extends string, Row> = Record<Name, Row[]> & { nextCursor: string | null };

interface Text {
  text: string;
  artifactIds?: string[];
  idempotencyKey?: string;
}
interface Sent {
  message: Is.Message;
  runs: Is.Run[];
}
interface OneMessage {
  message: Is.Message;
}
type ChannelChange = Partial<Pick<Is.Channel, "name" | "topic" | "archived" | "readOnly">>;
type Profile = Partial<Pick<Is.Agent, "name" | "provider" | "description">>;

/** The params and result of the methods that apps use most. `call` takes any other untyped. */
export interface Methods {
  "hub.status": [object, Is.Status];
  "agents.list": [Paging, List<"agents", Is.Agent>];
  "agents.update": [Profile & { agent: string }, { agent: Is.Agent }];
  "agents.delete": [{ agent: string }, { agent: Is.Agent }];
  "members.list": [Paging, List<"members", Is.Member>];
  "members.update": [{ member: string; role: Is.Role }, { member: Is.Member }];
  "members.remove": [{ member: string }, { member: Is.Member }];
  "nodes.list": [Paging, List<"nodes", Is.Node>];
  "nodes.revoke": [{ nodeId: string }, { node: Is.Node }];
  "invites.create": [
    { role?: Is.Role; self?: boolean; uses?: number; expiresInSeconds?: number },
    { id: string; url: string; expiresAt: string; localOnly: boolean },
  ];
  "invites.accept": [
    { invite: string; name?: string; idempotencyKey?: string; label?: string; replace?: boolean },
    { token: string; member: Is.Member; workspace: string },
  ];
  "invites.list": [Paging, List<"invites", Is.Invite>];
  "invites.revoke": [{ inviteId: string }, { invite: Is.Invite }];
  "sessions.list": [Paging, List<"sessions", Is.Session>];
  "sessions.revoke": [{ sessionId: string } | { all: true }, { sessions: Is.Session[] }];
  "keys.create": [{ name: string; role?: Is.Role }, { key: Is.ApiKey; token: string }];
  "keys.list": [Paging, List<"keys", Is.ApiKey>];
  "keys.revoke": [{ key: string }, { key: Is.ApiKey }];
  "instructions.get": [object, { text: string }];
  "instructions.set": [{ text: string }, { text: string }];
  "audit.list": [Ordered & { agent?: string }, List<"entries", Is.AuditEntry>];
  "usage.list": [Paging & { days?: number }, List<"usage", Is.Spending>];
  "channels.list": [Paging & { includeArchived?: boolean }, List<"channels", Is.Channel>];
  "channels.create": [{ name: string }, { channel: Is.Channel }];
  "channels.open": [{ channel: string }, { channel: Is.Channel }];
  "channels.update": [ChannelChange & { channel: string }, { channel: Is.Channel }];
  "channels.delete": [{ channel: string }, { channel: Is.Channel }];
  "unread.list": [Paging, List<"unread", Is.Unread>];
  "unread.mark": [{ channel: string; seq: number }, { channelId: string; readSeq: number }];
  "messages.send": [Text & { channel: string; threadId?: string }, Sent];
  "messages.list": [Ordered & { channel: string; pinned?: boolean }, List<"messages", Is.Message>];
  "messages.get": [{ messageId: string }, OneMessage];
  "messages.edit": [{ messageId: string; text: string }, OneMessage];
  "messages.react": [{ messageId: string; emoji: string; remove?: boolean }, OneMessage];
  "messages.pin": [{ messageId: string; remove?: boolean }, OneMessage];
  "messages.forward": [{ messageId: string; channel: string; idempotencyKey?: string }, OneMessage];
  "messages.search": [Paging & { query: string; channel?: string }, List<"messages", Is.Message>];
  "messages.delete": [{ messageId: string }, { messageId: string }];
  "threads.send": [Text & { threadId: string; agent?: string }, Sent];
  "threads.list": [
    Ordered & { channel: string; expand?: boolean },
    List<"threads", Is.Thread> & { messages: Is.Message[]; runs: Is.Run[] },
  ];
  "threads.get": [
    Ordered & { threadId: string },
    List<"messages", Is.Message> & { thread: Is.Thread },
  ];
  "threads.cancel": [{ threadId: string }, { runs: Is.Run[] }];
  "events.list": [
    Is.Cursor & { limit?: number; waitMs?: number },
    { events: Is.HubEvent[]; epoch: string; seq: number },
  ];
  "runs.get": [{ runId: string }, { run: Is.Run }];
  "runs.wait": [{ runId: string; timeoutMs?: number }, { run: Is.Run }];
  "runs.cancel": [{ runId: string }, { run: Is.Run }];
  "runs.retry": [{ runId: string }, { run: Is.Run }];
  "runs.events": [Paging & { runId: string }, List<"events", Is.RunEvent>];
  "runs.list": [
    Ordered & { agent?: string; threadId?: string; status?: Is.RunStatus },
    List<"runs", Is.Run>,
  ];
  "approvals.list": [Paging, List<"approvals", Is.Approval>];
  "approvals.resolve": [
    {
      approvalId: string;
      decision: "allow" | "deny";
      level?: "read" | "write";
      scope?: "once" | "thread";
    },
    { approval: Is.Approval },
  ];
  "tasks.create": [
    { title: string; body?: string; priority?: number; agent?: string; idempotencyKey?: string },
    { task: Is.Task },
  ];
  "tasks.list": [Ordered & { status?: Is.Task["status"] }, List<"tasks", Is.Task>];
  "tasks.get": [Paging & { taskId: string }, List<"timeline", Is.TaskStep> & { task: Is.Task }];
  "tasks.cancel": [{ taskId: string }, { task: Is.Task }];
  "tasks.retry": [{ taskId: string }, { task: Is.Task }];
  "artifacts.discard": [{ artifactId: string }, { artifact: Is.Artifact }];
  "artifacts.get": [{ artifactId: string }, { artifact: Is.Artifact }];
  "artifacts.list": [
    Paging & ({ threadId: string } | { runId: string } | { taskId: string }),
    List<"artifacts", Is.Artifact>,
  ];
}

export type ParamsOf<Name> = Name extends keyof Methods ? Methods[Name][0] : object;
export type ResultOf<Name> = Name extends keyof Methods ? Methods[Name][1] : unknown;
