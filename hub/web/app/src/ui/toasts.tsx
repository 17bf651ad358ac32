import { CircleAlert, CircleCheck, X } from "lucide-react";
import { create } from "zustand";
import { explain, hasCode } from "../state/hub";
import { current } from "../state/store";
import { Sentence } from "./marks";

const LIFE_MS = { done: 3_000, failed: 10_000 };
const MOST_SHOWN = 3;

interface Toast {
  id: number;
  kind: "done" | "failed";
  text: string;
}

const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));
let made = 0;

function dismiss(id: number): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((each) => each.id !== id) }));
}

export function toast(text: string, kind: Toast["kind"] = "done"): void {
  const id = ++made;
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts, { id, kind, text }].slice(-MOST_SHOWN),
  }));
  setTimeout(() => dismiss(id), LIFE_MS[kind]);
}

/** Only messages are kept for a hub that is away, so any other step has to be taken again. */
export function whyNotDone(error: unknown): string {
  return hasCode(error, "unavailable") && current().link === "lost"
    ? "The hub is not answering, so that did not go through. Try again when it is back."
    : explain(error);
}

export function complain(error: unknown): void {
  toast(whyNotDone(error), "failed");
}

/** For an action that has no form of its own to show a failure in. */
export function attempt(action: Promise<unknown>, done?: string): void {
  action.then(() => {
    if (done) toast(done);
  }, complain);
}

export function Toasts() {
  const { toasts } = useToasts();
  return (
    <div className="toasts" aria-live="polite">
      {toasts.map(({ id, kind, text }) => (
        <div key={id} className={`toast ${kind}`}>
          {kind === "done" ? <CircleCheck /> : <CircleAlert />}
          <span>
            <Sentence text={text} />
          </span>
          <button className="icon-button" aria-label="Dismiss" onClick={() => dismiss(id)}>
            <X />
          </button>
        </div>
      ))}
    </div>
  );
}
