import { Bot, KeyRound } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import type { Author } from "spoke-client";
import { inWorkspace } from "../state/links";
import logo from "./logo.svg";

export type Tone = "good" | "busy" | "warn" | "bad" | "quiet";

// No yellows, which turn to mud in the dark theme.
const HUES = [20, 50, 150, 180, 215, 250, 280, 310, 345];

function hueOf(name: string): number {
  let hash = 7;
  for (const character of name) hash = (hash * 37 + character.charCodeAt(0)) % 9973;
  return HUES[hash % HUES.length] ?? 0;
}

export function Logo({ className = "logo" }: { className?: string }) {
  return <img className={className} src={logo} alt="" />;
}

export function Avatar({
  name,
  kind,
  small,
  tone,
}: {
  name: string;
  kind: Author["kind"];
  small?: boolean;
  tone?: Tone;
}) {
  const className = `avatar ${kind} ${small ? "small" : ""}`;
  if (kind === "system") return <Logo className={className} />;
  const face = { member: name.charAt(0).toUpperCase(), agent: <Bot />, key: <KeyRound /> }[kind];
  return (
    <span className={className} style={{ "--hue": hueOf(name) } as CSSProperties} aria-hidden>
      {face}
      {tone && <span className={`dot ${tone}`} />}
    </span>
  );
}

/** The hub's messages put names and commands in backticks. */
export function Sentence({ text }: { text: string }) {
  return text
    .split(/`([^`]+)`/)
    .map((piece, index) =>
      index % 2 === 1 ? <code key={index}>{inWorkspace(piece)}</code> : piece,
    );
}

export function Badge({ tone = "quiet", children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge ${tone}`}>{children}</span>;
}
