// The parts of the inbox that keep no run waiting.
import { usePlacesWithDrafts } from "../chat/drafts";
import { Found } from "../chat/found";
import { UnsentDraft, UnsentText } from "../chat/unsent";
import { LineCounts } from "../runs/parts";
import { showRun } from "../runs/run-dialog";
import { hub } from "../state/hub";
import { discard } from "../state/outbox";
import { useStore } from "../state/store";
import { SteadyButton } from "../ui/controls";
import { count, exactLine, momentOf } from "../ui/format";
import { Avatar } from "../ui/marks";
import { Row, Section } from "../ui/page";
import { countMentions } from "./needs";

export function Mentions() {
  const mentions = useStore((state) => state.mentions);
  const total = useStore(countMentions);
  if (mentions.length === 0) return null;
  const markRead = () => hub.call("unread.markSeen", { messageIds: mentions.map(({ id }) => id) });
  return (
    <Section
      title="Mentions"
      about={
        total > mentions.length
          ? `The newest ${mentions.length} of ${total}.`
          : "Each stays until you have seen it in its conversation."
      }
      tools={
        <SteadyButton key={mentions[0]?.id} action={markRead}>
          Mark these as read
        </SteadyButton>
      }
    >
      <div className="stack">
        {mentions.map((message) => (
          <Found key={message.id} message={message} />
        ))}
      </div>
    </Section>
  );
}

export function Changes() {
  const runs = useStore((state) => state.changes);
  if (runs.length === 0) return null;
  return (
    <Section title="Changes to review" about="You asked for these, and have not opened them.">
      <ul className="rows wrapping">
        {runs.map(
          ({ id, agent, change, createdAt }) =>
            change && (
              <li key={id}>
                <Row
                  lead={<Avatar name={agent} kind="agent" />}
                  title={
                    <>
                      {agent} changed {count(change.fileCount, "file")} <LineCounts {...change} />
                    </>
                  }
                  detail={`${change.files.slice(0, 3).map(exactLine).join(", ")} · ${momentOf(createdAt)}`}
                >
                  <button className="button small" onClick={() => showRun(id)}>
                    View the diff
                  </button>
                  <SteadyButton
                    className="small"
                    action={() => hub.call("runs.markSeen", { runIds: [id] })}
                  >
                    Dismiss
                  </SteadyButton>
                </Row>
              </li>
            ),
        )}
      </ul>
    </Section>
  );
}

export function Unsent() {
  const places = usePlacesWithDrafts();
  const refused = useStore((state) => state.outbox).filter(({ error }) => error !== undefined);
  if (places.length + refused.length === 0) return null;
  return (
    <Section title="Not sent" about="What you have typed in this browser.">
      <div className="stack">
        {refused.map((each) => (
          <UnsentText
            key={each.key}
            draft={each}
            why={each.error ?? ""}
            forget={() => discard(each)}
          />
        ))}
        {places.map((place) => (
          <UnsentDraft key={place} place={place} />
        ))}
      </div>
    </Section>
  );
}
