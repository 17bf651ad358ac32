// The types that follow from the generated ones in api.ts.
import type { Methods, OpenInvite, Payloads, RunStatus } from "./api.js";

export type * from "./api.js";

export type Status = ResultOf<"hub.status">;
export type Invite = OpenInvite;
export type Delta = Payloads["assistant.delta"];
export type FinalStatus = Exclude<RunStatus, "queued" | "waiting" | "running">;

type Frame<Name> = Name extends keyof Payloads
  ? { seq: number; event: Name; at: string; threadId?: string; payload: Payloads[Name] }
  : never;

type RunEventName = Extract<
  keyof Payloads,
  `${"run" | "assistant" | "tool" | "exec" | "approval" | "question" | "correction"}.${string}`
>;

export type RunEvent = Frame<RunEventName> & { runId: string };

/** A newer hub also sends events that are not named here, so pass over those you do not know. */
export type HubEvent = RunEvent | Frame<Exclude<keyof Payloads, RunEventName>>;

/** A place in a workspace's log. A restore from a backup changes the epoch. */
export interface Cursor {
  after?: number;
  epoch?: string;
}

/** The hub passes stored events on as they are, so its own declarations give them no type. */
interface EventLists {
  "events.list": { events: HubEvent[] };
  "runs.events": { events: RunEvent[] };
}

export type MethodName = keyof Methods;
export type ParamsOf<Name extends MethodName> = Methods[Name][0];
export type ResultOf<Name extends MethodName> = Name extends keyof EventLists
  ? Omit<Methods[Name][1], "events"> & EventLists[Name]
  : Methods[Name][1];
