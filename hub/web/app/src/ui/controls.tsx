import { Check, Copy, Plus, type LucideIcon } from "lucide-react";
import { useId, useState, type ComponentProps, type ReactNode } from "react";
import { useSteadyButton } from "./steady";
import { complain } from "./toasts";

export function IconButton({
  icon: Icon,
  label,
  className = "",
  ...rest
}: { icon: LucideIcon; label: string } & ComponentProps<"button">) {
  return (
    <button
      type="button"
      className={`icon-button ${className}`}
      aria-label={label}
      title={label}
      {...rest}
    >
      <Icon />
    </button>
  );
}

/** A button that is disabled while its action runs. */
export function ActionButton({
  action,
  className = "",
  disabled,
  ...rest
}: { action: () => Promise<unknown> } & ComponentProps<"button">) {
  const [busy, setBusy] = useState(false);
  const run = () => {
    setBusy(true);
    void action()
      .catch(complain)
      .finally(() => setBusy(false));
  };
  return (
    <button
      type="button"
      className={`button ${className}`}
      disabled={busy || disabled}
      onClick={run}
      {...rest}
    />
  );
}

/** For a step that cannot be undone. */
export function SteadyButton(props: ComponentProps<typeof ActionButton>) {
  return <ActionButton {...props} {...useSteadyButton()} />;
}

export async function copy(text: string): Promise<void> {
  if (!isSecureContext)
    throw new Error("a page without HTTPS cannot copy; select the text instead");
  await navigator.clipboard.writeText(text);
}

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState(false);
  const run = () => {
    copy(text).then(() => {
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    }, complain);
  };
  return (
    <IconButton icon={copied ? Check : Copy} label={copied ? "Copied" : label} onClick={run} />
  );
}

/** A command, link or token that is meant to be pasted elsewhere. */
export function CopyLine({ text, what }: { text: string; what: string }) {
  return (
    <div className={`copy-line ${/\S{40}/.test(text) ? "unbroken" : ""}`}>
      <code>{text}</code>
      <CopyButton text={text} label={`Copy the ${what}`} />
    </div>
  );
}

interface ControlProps {
  id: string;
  "aria-describedby"?: string;
}

export function Field({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: string;
  children: (control: ControlProps) => ReactNode;
}) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && (
        <p id={`${id}-hint`} className="hint">
          {hint}
        </p>
      )}
    </div>
  );
}

interface Labelled {
  label: string;
  hint?: string;
}

export function TextField({ label, hint, ...rest }: Labelled & ComponentProps<"input">) {
  return (
    <Field label={label} hint={hint}>
      {(control) => <input autoComplete="off" {...control} {...rest} />}
    </Field>
  );
}

function spellAsHandle({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
  const { selectionStart, selectionEnd, value } = input;
  const handle = value.replace(/[A-Z]/g, (letter) => letter.toLowerCase()).replaceAll(" ", "-");
  if (handle === value) return;
  input.value = handle;
  input.setSelectionRange(selectionStart, selectionEnd);
}

/** "Release Notes" becomes release-notes as it is typed. The hub validates the result. */
export function HandleField(props: Labelled & ComponentProps<"input">) {
  return <TextField autoCapitalize="none" spellCheck={false} onInput={spellAsHandle} {...props} />;
}

export function AreaField({ label, hint, ...rest }: Labelled & ComponentProps<"textarea">) {
  return (
    <Field label={label} hint={hint}>
      {(control) => <textarea rows={3} {...control} {...rest} />}
    </Field>
  );
}

export function SelectField({
  label,
  hint,
  options,
  ...rest
}: Labelled & { options: [value: string, text: string][] } & ComponentProps<"select">) {
  return (
    <Field label={label} hint={hint}>
      {(control) => (
        <select {...control} {...rest}>
          {options.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Segments<Value extends string>({
  label,
  value,
  options,
  onChange,
}: {
  label: string;
  value: Value;
  options: Record<Value, string>;
  onChange: (value: Value) => void;
}) {
  return (
    <div className="segments" role="group" aria-label={label}>
      {(Object.keys(options) as Value[]).map((each) => (
        <button
          key={each}
          type="button"
          aria-pressed={each === value}
          onClick={() => onChange(each)}
        >
          {options[each]}
        </button>
      ))}
    </div>
  );
}

export function AddButton({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <button className="button" onClick={onClick}>
      <Plus /> {label}
    </button>
  );
}

export function Pager({ onNewer, onOlder }: { onNewer?: () => void; onOlder?: () => void }) {
  if (!onNewer && !onOlder) return null;
  return (
    <div className="pager">
      <button className="button" disabled={!onNewer} onClick={onNewer}>
        Newer
      </button>
      <button className="button" disabled={!onOlder} onClick={onOlder}>
        Older
      </button>
    </div>
  );
}
