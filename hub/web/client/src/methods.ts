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
interface Status {
  workspace: string;
  caller: Is.Author;
  role: Is.Role;
  seq: number;
  epoch: string;
}

/** The params and result of the methods that apps use most. `call` takes any other untyped. */
export interface Methods {
  "hub.status": [object, Status];
  "agents.list": [Paging, List<"agents", Is.Agent>];
  "channels.list": [Paging, List<"channels", Is.Channel>];
  "messages.send": [Text & { channel: string; threadId?: string }, Sent];
  "messages.list": [Ordered & { channel: string }, List<"messages", Is.Message>];
  "messages.search": [Paging & { query: string; channel?: string }, List<"messages", Is.Message>];
  "messages.delete": [{ messageId: string }, { messageId: string }];
  "threads.send": [Text & { threadId: string; agent?: string }, Sent];
  "threads.list": [Ordered & { channel: string }, List<"threads", Is.Thread>];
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
  "runs.list": [
    Ordered & { agent?: string; threadId?: string; status?: Is.RunStatus },
    List<"runs", Is.Run>,
  ];
  "approvals.list": [Paging, List<"approvals", Is.Approval>];
  "approvals.resolve": [
    { approvalId: string; decision: "allow" | "deny"; level?: "read" | "write" },
    { approval: Is.Approval },
  ];
  "artifacts.get": [{ artifactId: string }, { artifact: Is.Artifact }];
  "artifacts.list": [
    Paging & ({ threadId: string } | { runId: string } | { taskId: string }),
    List<"artifacts", Is.Artifact>,
  ];
}

export type ParamsOf<Name> = Name extends keyof Methods ? Methods[Name][0] : object;
export type ResultOf<Name> = Name extends keyof Methods ? Methods[Name][1] : unknown;
