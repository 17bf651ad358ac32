import { useMemo } from "react";
import type { Message } from "spoke-client";
import { Link } from "wouter";
import { threadPath } from "../state/hub";
import { closeDialog } from "../ui/dialogs";
import { exactLine } from "../ui/format";
import { labelOf, useChannel } from "./channels";
import { Post } from "./post";
import { wordsOf } from "./prose";

const BEFORE_MATCH = 80;
const LONGEST_EXCERPT = 320;

function Excerpt({ source, terms }: { source: string; terms: string[] }) {
  const words = useMemo(() => wordsOf(source), [source]);
  if (terms.length === 0) return words.slice(0, LONGEST_EXCERPT);
  const pattern = new RegExp(
    `(${terms.map((term) => term.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|")})`,
    "i",
  );
  // The match may be in what Markdown hides, such as a link's address.
  const text = pattern.test(words) ? words : source;
  const start = Math.max(0, text.search(pattern) - BEFORE_MATCH);
  const excerpt = (start > 0 ? "…" : "") + text.slice(start, start + LONGEST_EXCERPT);
  return excerpt
    .split(pattern)
    .map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece));
}

/** A search result or a pinned message, as a link to its thread. */
export function Found({ message, terms = [] }: { message: Message; terms?: string[] }) {
  const channel = useChannel(message.channelId);
  const link = (
    <Link className="mark quiet" href={threadPath(message, message.id)} onClick={closeDialog}>
      {channel?.kind === "dm" ? "with" : "in"} {channel ? labelOf(channel) : "its thread"}
    </Link>
  );
  return (
    <Post className="found card" author={message.author} at={message.createdAt} dated marks={link}>
      <p className="excerpt">
        <Excerpt source={message.text} terms={terms} />
      </p>
      {message.artifacts.length > 0 && (
        <p className="hint">{message.artifacts.map(({ name }) => exactLine(name)).join(", ")}</p>
      )}
    </Post>
  );
}
