import type { Author, Channel } from "spoke-client";
import { statusOf } from "../people/status";
import { current, me } from "../state/store";
import { Avatar, type Tone } from "../ui/marks";

const MOST_SUGGESTIONS = 8;

export interface Suggestion {
  name: string;
  kind: Author["kind"];
  note: string;
  tone?: Tone;
}

/** Suggestions for the unfinished mention at the end of `textBeforeCaret`, and where its @ is. */
export function suggest(
  textBeforeCaret: string,
  channel: Channel,
): { start: number; suggestions: Suggestion[] } {
  const typed = /(?<![\w/@`\\])@([\w-]{0,32})$/
    .exec(textBeforeCaret.slice(-40))?.[1]
    ?.toLowerCase();
  if (typed === undefined) return { start: -1, suggestions: [] };
  // In a DM, mentioning an outsider reaches nobody.
  const isHere = ({ id }: { id: string }) =>
    id !== me().id && (channel.kind === "channel" || channel.partyIds.includes(id));
  const { agents, members } = current();
  const everyone: Suggestion[] = [
    ...agents.filter(isHere).map((agent) => {
      const { label, tone } = statusOf(agent);
      return {
        name: agent.name,
        kind: "agent" as const,
        note: `${agent.provider} · ${agent.owner} · ${label}`,
        tone,
      };
    }),
    ...members
      .filter(isHere)
      .map(({ name, role }) => ({ name, kind: "member" as const, note: role })),
  ];
  if (channel.kind === "channel")
    everyone.push({ name: "all", kind: "system", note: "Wakes every agent" });
  const rank = ({ name }: Suggestion) => (name === typed ? -1 : name.indexOf(typed));
  const suggestions = everyone
    .filter(({ name }) => name.includes(typed))
    .sort((a, b) => rank(a) - rank(b));
  return {
    start: textBeforeCaret.length - typed.length - 1,
    suggestions: suggestions.slice(0, MOST_SUGGESTIONS),
  };
}

export function Suggestions({
  id,
  suggestions,
  chosen,
  onPick,
}: {
  id: string;
  suggestions: Suggestion[];
  chosen: number;
  onPick: (name: string) => void;
}) {
  return (
    <ul id={id} className="menu suggestions" role="listbox" aria-label="Mention someone">
      {suggestions.map(({ name, kind, note, tone }, index) => (
        <li
          key={name}
          id={`${id}-${index}`}
          className="menu-item"
          role="option"
          aria-selected={index === chosen}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onPick(name)}
        >
          <Avatar name={name} kind={kind} tone={tone} small />
          <strong>{name}</strong>
          <span className="hint clipped">{note}</span>
        </li>
      ))}
    </ul>
  );
}
