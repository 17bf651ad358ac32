// Correcting a run while it works, and what becomes of each correction.
import { Check, CircleAlert, CircleDashed, SendHorizontal } from "lucide-react";
import { useLayoutEffect, useRef, type KeyboardEvent } from "react";
import type { Message, Run } from "spoke-client";
import { useShallow } from "zustand/react/shallow";
import { useChannel, whyClosed } from "../chat/channels";
import { editDraft, useDraftText } from "../chat/drafts";
import { LONGEST_MEASURED, isSendKey, type Pane } from "../chat/typing";
import { post, postAsReply } from "../state/outbox";
import { useMe, useStore, type State } from "../state/store";
import { IconButton } from "../ui/controls";
import { complain } from "../ui/toasts";

// When a run completes, its card gives way to its answer, and the box moves there mid-sentence.
let lastFocus: { place: string; start: number; end: number } | undefined;

function useFocusThatMoves(place: string) {
  const area = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const box = area.current;
    if (!box) return;
    if (lastFocus?.place === place) {
      box.focus();
      box.setSelectionRange(lastFocus.start, lastFocus.end);
    }
    return () => {
      if (document.activeElement !== box) return;
      lastFocus = { place, start: box.selectionStart, end: box.selectionEnd };
      queueMicrotask(() => (lastFocus = undefined));
    };
  }, [place]);
  return area;
}

function Writing({ run, pane, text }: { run: Run; pane: Pane; text: string }) {
  const { id, agent, agentId, channelId, threadId, finishedAt } = run;
  const area = useFocusThatMoves(`${pane} ${id}`);
  const label = finishedAt ? `Reply to ${agent}` : `Steer ${agent}`;
  const ready = text.trim() !== "";
  const send = () => {
    if (!ready) return;
    try {
      const message = { channelId, threadId, text: text.trimEnd() };
      if (finishedAt) postAsReply(message, agent);
      else post({ ...message, artifacts: [], steers: { id, agent, agentId, threadId } });
      editDraft(id, { text: "" });
    } catch (error) {
      complain(error);
    }
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (!isSendKey(event)) return;
    event.preventDefault();
    send();
  };
  return (
    <>
      <div className="composer steer">
        <div className="growing" data-text={text.slice(0, LONGEST_MEASURED)}>
          <textarea
            ref={area}
            rows={1}
            value={text}
            aria-label={label}
            placeholder="Correct it while it works"
            onChange={({ target }) => editDraft(id, { text: target.value })}
            onKeyDown={onKeyDown}
          />
        </div>
        <IconButton
          className="send"
          icon={SendHorizontal}
          label={finishedAt ? "Send as a reply" : "Send the correction"}
          disabled={!ready}
          onClick={send}
        />
      </div>
      {finishedAt && (
        <p className="hint">The run has ended, so this goes to {agent} as a new request.</p>
      )}
    </>
  );
}

/** As the hub has it. A tool's run has no model to correct. */
function maySteer({ agents }: State, run: Run, myId: string): boolean {
  const agent = agents.find(({ id }) => id === run.agentId);
  return agent?.provider !== "tool" && [run.requesterId, agent?.ownerId].includes(myId);
}

/** It is offered while the run works, and stays for as long as it holds text. */
export function SteerBox({ run, pane }: { run: Run; pane: Pane }) {
  const me = useMe();
  const channel = useChannel(run.channelId);
  const text = useDraftText(run.id);
  const allowed = useStore((state) => maySteer(state, run, me.id));
  const live = useStore((state) => state.link === "live");
  const unsent = useStore(
    useShallow(({ outbox }) =>
      outbox.filter(({ steers, error, echoed }) => steers?.id === run.id && !error && !echoed),
    ),
  );
  // A question's own card is the place to type while it waits for this member.
  const isAsking = run.reason === "question" && run.originId === me.id;
  const offered = run.startedAt !== undefined && !run.finishedAt && !isAsking;
  const isOpen = allowed && channel !== undefined && !whyClosed(channel, me);
  return (
    <>
      {unsent.map((each) => (
        <p key={each.key} className="unsent-correction">
          {each.text}{" "}
          <span className="mark quiet">{live ? "Sending…" : "Waiting for the hub"}</span>
        </p>
      ))}
      {isOpen && (offered || text !== "") && <Writing run={run} pane={pane} text={text} />}
    </>
  );
}

const FATES = {
  delivered: { icon: Check, tone: "good", words: "reached" },
  pending: { icon: CircleDashed, tone: "quiet", words: "on its way to" },
  lost: { icon: CircleAlert, tone: "bad", words: "never reached" },
};

function fateOf(state: State, { id, threadId }: Message): [keyof typeof FATES, string] | [] {
  const runs = (state.threads[threadId]?.runIds ?? []).flatMap((runId) => state.runs[runId] ?? []);
  for (const run of runs) {
    if (state.activity[run.id]?.delivered.includes(id)) return ["delivered", run.agent];
    // A retry takes over the corrections that are pending.
    if (runs.some((other) => other.retryOf === run.id)) continue;
    if (run.pendingCorrections.includes(id))
      return [run.finishedAt ? "lost" : "pending", run.agent];
  }
  return [];
}

/** Under a message that is a correction. One that became the next run has that run's card. */
export function CorrectionMark({ message }: { message: Message }) {
  const [fate, agent] = useStore(useShallow((state) => fateOf(state, message)));
  if (!fate) return null;
  const { icon: Icon, tone, words } = FATES[fate];
  return (
    <p className={`mark ${tone}`} role="status">
      <Icon /> Correction · {words} {agent}
      {fate === "pending" && ", in this run or as the next"}
    </p>
  );
}
