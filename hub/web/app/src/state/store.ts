import { produce } from "immer";
import type * as Is from "spoke-client";
import { create } from "zustand";

/**
 * A thread's first message and its latest replies, with no gap among those replies. A first message
 * that has been deleted has a placeholder, which is counted too.
 */
export interface ThreadView {
  id: string;
  channelId: string;
  /** Orders the threads of a channel. */
  seq: number;
  count: number;
  messages: Is.Message[];
  runIds: string[];
}

/** A window on a channel: consecutive threads, oldest first. */
export interface Timeline {
  channelId: string;
  threadIds: string[];
  hasOlder: boolean;
  hasNewer: boolean;
  /** Nobody is reading further up, so new threads may push old ones out. */
  following: boolean;
  /** Changes when the window is replaced, but not when it is scrolled. */
  opening: number;
}

export interface Step {
  id: string;
  kind: "tool" | "exec";
  /** The tool's name, or the command line. */
  title: string;
  input?: string;
  output: string;
  /** The start of the output has been dropped. */
  cut: boolean;
  state: "running" | "ok" | "failed" | "ended";
  exitCode?: number;
}

/** What a run's events add up to, as far as `seq`. */
export interface Activity {
  seq: number;
  text: string;
  steps: Step[];
  droppedSteps: number;
  /** Those that are no longer pending. */
  questions: Is.Question[];
  /** Those for tool calls, each as it last stood. */
  approvals: Is.Approval[];
  /** The messages that have reached the agent as corrections. */
  delivered: string[];
}

export interface Pending {
  key: string;
  at: number;
  channelId: string;
  threadId?: string;
  text: string;
  artifacts: Is.Artifact[];
  /** The run that it corrects. */
  steers?: Pick<Is.Run, "id" | "agent" | "agentId" | "threadId">;
  /** Made before the first attempt to send, and the same for every other. */
  signature?: string;
  /** The hub's refusal. */
  error?: string;
  /** The stored message's `seq`, once the hub has answered. */
  seq?: number;
  /** The log has shown the message before the hub's answer came. */
  echoed?: boolean;
}

export interface Lists {
  members: Is.Member[];
  nodes: Is.Node[];
  agents: Is.Agent[];
  channels: Is.Channel[];
  approvals: Is.Approval[];
  questions: Is.Question[];
  unread: Is.Unread[];
  /** The newest of the unread ones. */
  mentions: Is.Message[];
  /** The runs that this member asked for, and whose change they have not looked at. */
  changes: Is.Run[];
}

export interface State extends Lists {
  link: "connecting" | "live" | "lost" | "signed_out";
  status?: Is.Status;
  /** The fingerprint of the hub's key. */
  hubKey?: string;
  /** The `seq` of the last event applied. */
  seq: number;
  /** Incremented each time that all state is loaded again. */
  generation: number;
  /** For each noun, such as `task`, the `seq` of the last event about it. */
  revisions: Record<string, number>;
  /** The latest visited is last. */
  timelines: Timeline[];
  threads: Record<string, ThreadView>;
  openThreadId?: string;
  runs: Record<string, Is.Run>;
  openRunId?: string;
  activity: Record<string, Activity>;
  outbox: Pending[];
  editingId?: string;
}

export const useStore = create<State>(() => ({
  link: "connecting",
  seq: 0,
  generation: 0,
  revisions: {},
  members: [],
  nodes: [],
  agents: [],
  channels: [],
  approvals: [],
  questions: [],
  unread: [],
  mentions: [],
  changes: [],
  timelines: [],
  threads: {},
  runs: {},
  activity: {},
  outbox: [],
}));

export const current = useStore.getState;

export function change(recipe: (state: State) => void): void {
  useStore.setState(
    produce(current(), (state) => {
      recipe(state);
    }),
    true,
  );
}

export function timelineOf(state: State, channelId: string): Timeline | undefined {
  return state.timelines.find((each) => each.channelId === channelId);
}

export interface Me extends Is.Author {
  role: Is.Role;
  isAdmin: boolean;
  mayWrite: boolean;
}

function meIn(status: Is.Status | undefined): Me {
  if (!status) throw new Error("the workspace has not loaded");
  const { caller, role } = status;
  return { ...caller, role, isAdmin: role === "admin", mayWrite: role !== "viewer" };
}

export function me(): Me {
  return meIn(current().status);
}

export function useMe(): Me {
  return meIn(useStore((state) => state.status));
}

/** The key of something that this member keeps in this browser. */
export function ownKey(name: string): string {
  return `${me().id}/${name}`;
}
