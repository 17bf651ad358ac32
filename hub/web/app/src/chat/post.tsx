import type { ComponentProps, ReactNode } from "react";
import type { Author } from "spoke-client";
import { showProfile } from "../people/agent-actions";
import { useStore } from "../state/store";
import { momentOf, timeOf } from "../ui/format";
import { Avatar } from "../ui/marks";

interface PostProps extends ComponentProps<"article"> {
  author: Author;
  at: string | number;
  /** The previous message has the same author, so this one needs no heading. */
  continues?: boolean;
  dated?: boolean;
  marks?: ReactNode;
}

/** The frame of a message, of an answer that is being written, or of a message being sent. */
export function Post({
  author,
  at,
  continues,
  dated,
  marks,
  className = "",
  children,
  ...rest
}: PostProps) {
  const agent = useStore((state) => state.agents.find(({ id }) => id === author.id));
  const tag = {
    agent: agent ? `${agent.owner}'s agent` : "agent",
    key: author.id.startsWith("trigger_") ? "trigger" : "app",
    member: "",
    system: "",
  }[author.kind];
  const name = <strong>{author.name}</strong>;
  const time = <time title={momentOf(at)}>{dated ? momentOf(at) : timeOf(at)}</time>;
  return (
    <article
      className={`post ${continues ? "continues" : ""} ${className}`}
      aria-label={`Message from ${author.name}`}
      {...rest}
    >
      {continues ? time : <Avatar name={author.name} kind={author.kind} />}
      <div className="post-body">
        {!continues && (
          <div className="post-head">
            {agent ? (
              <button className="plain-link" tabIndex={-1} onClick={() => showProfile(agent)}>
                {name}
              </button>
            ) : (
              name
            )}
            {tag && <span className="tag">{tag}</span>}
            {time}
            {marks}
          </div>
        )}
        {children}
      </div>
    </article>
  );
}
