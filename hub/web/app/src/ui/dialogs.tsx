import * as Radix from "@radix-ui/react-dialog";
import { X } from "lucide-react";
import { Fragment, useState, type ComponentProps, type SubmitEvent, type ReactNode } from "react";
import { create } from "zustand";
import { Clash } from "../state/clashes";
import { sleep } from "../state/pacing";
import { IconButton } from "./controls";
import { Sentence } from "./marks";
import { STEADY_MS, useSteadyButton } from "./steady";
import { toast, whyNotDone } from "./toasts";

const useDialog = create<{
  dialog?: ReactNode;
  turn: number;
  opener?: Element | null;
  holdsText?: boolean;
}>(() => ({
  turn: 0,
}));

// A dialog has an entry in the browser's history, so that Back closes it and stays on the page.
const ENTRY = "dialog";
let addressOfEntry: string | undefined;

function noteEntry(): void {
  addressOfEntry = history.state === ENTRY ? location.href : undefined;
}

// The router announces these two.
for (const name of ["pushState", "replaceState"]) addEventListener(name, noteEntry);
addEventListener("popstate", () => {
  const { dialog, holdsText } = useDialog.getState();
  if (dialog && holdsText) history.pushState(ENTRY, "");
  if (dialog) dismiss();
  // The dialog was closed in another way, so its entry is passed over.
  else if (location.href === addressOfEntry) history.back();
  noteEntry();
});

/** One dialog shows at a time, so this replaces any other. */
export function showDialog(dialog: ReactNode): void {
  if (history.state !== ENTRY) history.pushState(ENTRY, "");
  useDialog.setState((shown) => ({
    dialog,
    turn: shown.turn + 1,
    holdsText: false,
    opener: shown.dialog ? shown.opener : document.activeElement,
  }));
}

export function closeDialog(): void {
  useDialog.setState({ dialog: undefined });
}

/** Escape, Back and shortcuts are pressed by habit, so they do not throw away what is written. */
export function unlessTextIsHeld(leave: () => void): void {
  const { dialog, holdsText } = useDialog.getState();
  if (dialog && holdsText) toast("Cancel discards what you have written.", "failed");
  else leave();
}

function dismiss(): void {
  unlessTextIsHeld(closeDialog);
}

export function DialogHost() {
  const { dialog, turn } = useDialog();
  return <Fragment key={turn}>{dialog}</Fragment>;
}

function restoreFocus(event: Event): void {
  event.preventDefault();
  const { dialog, opener } = useDialog.getState();
  if (!dialog && document.activeElement === document.body && opener instanceof HTMLElement)
    opener.focus();
}

function focusFirstField(event: Event): void {
  const box = event.currentTarget as HTMLElement;
  event.preventDefault();
  (box.querySelector<HTMLElement>("input, textarea, select") ?? box).focus();
}

interface DialogProps {
  title: string;
  description?: string;
  kind?: "wide" | "bare";
  children?: ReactNode;
}

export function Dialog({ title, description, kind, children }: DialogProps) {
  return (
    <Radix.Root open onOpenChange={dismiss}>
      <Radix.Portal>
        {/* Radix's own overlay adds a style element, which the page's policy forbids. */}
        <div className="backdrop">
          <Radix.Content
            className={`dialog ${kind ?? ""}`}
            onOpenAutoFocus={focusFirstField}
            onCloseAutoFocus={restoreFocus}
            // A plain one may hold typed text, or a secret that is shown only once.
            onInteractOutside={(event) => kind === undefined && event.preventDefault()}
            {...(description ? {} : { "aria-describedby": undefined })}
          >
            <div className={kind === "bare" ? "unseen" : "dialog-head"}>
              <Radix.Title>{title}</Radix.Title>
              {kind !== "bare" && <IconButton icon={X} label="Close" onClick={closeDialog} />}
            </div>
            {description && (
              <Radix.Description className="muted">
                <Sentence text={description} />
              </Radix.Description>
            )}
            {children}
          </Radix.Content>
        </div>
      </Radix.Portal>
    </Radix.Root>
  );
}

export type Submit = (field: (name: string) => string) => Promise<unknown>;

export function useForm(submit: Submit) {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  const onSubmit = (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    if (busy) return;
    const data = new FormData(event.currentTarget);
    setBusy(true);
    setError(undefined);
    void submit((name) => (data.get(name) as string | null) ?? "")
      .catch(async (failure: unknown) => {
        setError(whyNotDone(failure));
        // The next save overwrites what the error shows, so it must not be a double tap's second.
        if (failure instanceof Clash) await sleep(STEADY_MS);
      })
      .finally(() => setBusy(false));
  };
  return {
    busy,
    onSubmit,
    problem: error && (
      <p className="notice bad" role="alert">
        <Sentence text={error} />
      </p>
    ),
  };
}

function PlainVerb(props: ComponentProps<"button">) {
  return <button className="button primary" {...props} />;
}

function DangerousVerb(props: ComponentProps<"button">) {
  return <button className="button danger" {...props} {...useSteadyButton()} />;
}

/** It closes when `submit` succeeds, unless that has shown another dialog. */
export function FormDialog({
  verb,
  danger,
  submit,
  children,
  ...rest
}: DialogProps & { verb: string; danger?: boolean; submit: Submit }) {
  const Verb = danger ? DangerousVerb : PlainVerb;
  const { busy, onSubmit, problem } = useForm(async (field) => {
    const { turn } = useDialog.getState();
    await submit(field);
    if (useDialog.getState().turn === turn) closeDialog();
  });
  return (
    <Dialog {...rest}>
      <form
        className="stack"
        onSubmit={onSubmit}
        onInput={({ target }) =>
          ["text", "textarea"].includes((target as HTMLInputElement).type) &&
          useDialog.setState({ holdsText: true })
        }
      >
        {children}
        {problem}
        <div className="dialog-foot">
          <button type="button" className="button" onClick={closeDialog}>
            Cancel
          </button>
          <Verb disabled={busy}>{verb}</Verb>
        </div>
      </form>
    </Dialog>
  );
}

export function confirmThen(
  title: string,
  description: string,
  verb: string,
  action: () => Promise<unknown>,
): void {
  showDialog(
    <FormDialog danger title={title} description={description} verb={verb} submit={action} />,
  );
}
