// All that an approval is about. Nothing is cut: what is left out could be what matters.
import type { Artifact, Message } from "spoke-client";
import { Files } from "../chat/files";
import { hub } from "../state/hub";
import { count, exact, exactLine } from "../ui/format";
import { requestIn } from "./retry";

const HISTORY_MESSAGES = 50; // As the hub has it.

// The names that the agents' editing tools give these.
const OLD_TEXT = /^old_?(string|text)$/i;
const NEW_TEXT = /^(new_?(string|text|source)|content)$/i;
const PATCH = /^(diff|patch|patchText)$/;

function signOf(name: string, line: string): string {
  if (OLD_TEXT.test(name)) return "-";
  if (NEW_TEXT.test(name)) return "+";
  return /^[+-](?![+-]{2} )/.exec(line)?.[0] ?? "";
}

function Lines({ name, text }: { name: string; text: string }) {
  return text.split("\n").map((line, index) => {
    const sign = signOf(name, line);
    return (
      <div key={index} className={`edit-line ${{ "+": "added", "-": "removed" }[sign] ?? ""}`}>
        {PATCH.test(name) ? "" : `${sign} `}
        {exact(line)}
      </div>
    );
  });
}

function Fields({ name, value }: { name: string; value: unknown }) {
  if (typeof value === "object" && value !== null && Object.keys(value).length > 0) {
    return (
      <div className={name && "nested"}>
        {name && <span className="muted">{exactLine(name)}:</span>}
        {Object.entries(value).map(([key, each]: [string, unknown]) => (
          <Fields key={key} name={key} value={each} />
        ))}
      </div>
    );
  }
  const text = typeof value === "string" ? value : JSON.stringify(value);
  if ([OLD_TEXT, NEW_TEXT, PATCH].some((each) => each.test(name)))
    return <Lines name={name} text={text} />;
  return (
    <div>
      <span className="muted">{exactLine(name)}:</span> {exact(text)}
    </div>
  );
}

/** Only if writing it out again gives the same text, so that parsing has hidden nothing. */
function inputIn(detail: string): object | undefined {
  try {
    const input: unknown = JSON.parse(detail);
    const [again, given] = [JSON.stringify(input), detail].map((text) => text.replace(/\s/g, ""));
    return detail.startsWith("{") && again === given ? (input as object) : undefined;
  } catch {
    return undefined;
  }
}

/** A tool's input, field by field. An edit is shown as the lines that it removes and adds. */
export function ToolInput({ detail }: { detail: string }) {
  const input = inputIn(detail);
  if (!input) return <pre>{exact(detail)}</pre>;
  // What is removed comes before what is added, as in any diff.
  const rank = (name: string) => Number(OLD_TEXT.test(name)) + 2 * Number(NEW_TEXT.test(name));
  const fields = Object.entries(input).sort(([a], [b]) => rank(a) - rank(b));
  return (
    <div className="tool-input">
      <Fields name="" value={Object.fromEntries(fields)} />
    </div>
  );
}

/** What the agent gets beside a request's text: its files, and the thread before it. */
export async function fetchContext(runId: string) {
  const { messageId, threadId } = (await hub.call("runs.get", { runId })).run;
  const request = await requestIn(messageId);
  // A tool's run has no message.
  if (!request) return { files: [], earlier: [] };
  const page = { threadId, cursor: String(request.seq), limit: HISTORY_MESSAGES };
  const { messages } = await hub.call("threads.get", { ...page, order: "desc" });
  return { files: request.artifacts, earlier: messages.reverse() };
}

export function RequestContext({ files, earlier }: { files: Artifact[]; earlier: Message[] }) {
  return (
    <>
      <Files artifacts={files} />
      {earlier.length > 0 && (
        <details className="earlier">
          <summary>It also gets {count(earlier.length, "earlier message")} of the thread</summary>
          {earlier.map(({ id, author, text, artifacts }) => (
            <div key={id}>
              <strong>{author.name}</strong>
              <pre>{exact(text)}</pre>
              <Files artifacts={artifacts} />
            </div>
          ))}
        </details>
      )}
    </>
  );
}
