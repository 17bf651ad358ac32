import { ScrollText } from "lucide-react";
import type { AuditEntry } from "spoke-client";
import { RunBadge } from "../runs/parts";
import { showRun } from "../runs/run-dialog";
import { hub } from "../state/hub";
import { usePages } from "../state/query";
import { useMe } from "../state/store";
import { Pager } from "../ui/controls";
import { exact, momentOf, words } from "../ui/format";
import { Row, Section } from "../ui/page";
import { Empty, Loaded } from "../ui/states";

async function fetchPage(cursor?: string) {
  const { entries, nextCursor } = await hub.call("audit.list", {
    order: "desc",
    limit: 50,
    cursor,
  });
  return { rows: entries, nextCursor };
}

function Entry({
  entry: {
    runId,
    at,
    requester,
    origin,
    agent,
    status,
    errorCode,
    approvedLevel,
    approvals,
    withheld,
    request,
  },
}: {
  entry: AuditEntry;
}) {
  const denied = approvals.filter(
    (each) => !each.toStart && ["denied", "expired"].includes(each.status),
  );
  const title = `${requester} asked ${agent}${origin === requester ? "" : `, for ${origin}`}`;
  const detail = (
    <>
      <p>
        {momentOf(at)}
        {errorCode && ` · ${words(errorCode)}`}
      </p>
      <p className="excerpt">
        {withheld ? "In a direct message that you cannot read." : request?.slice(0, 400)}
      </p>
      {approvals.map(({ id, status: outcome, decidedBy, tool, detail: what }) => (
        <p key={id}>
          {tool === undefined ? "Start" : exact(tool)}: {outcome}
          {tool === undefined && outcome === "allowed" && approvedLevel && ` to ${approvedLevel}`}
          {decidedBy && ` by ${decidedBy}`}{" "}
          {tool !== undefined && what && <code>{exact(what.slice(0, 400))}</code>}
        </p>
      ))}
    </>
  );
  return (
    <Row
      title={
        withheld ? (
          title
        ) : (
          <button className="plain-link" onClick={() => showRun(runId)}>
            {title}
          </button>
        )
      }
      detail={detail}
    >
      <RunBadge run={{ status, deniedCalls: denied.length, stopPending: false }} />
    </Row>
  );
}

function Runs() {
  const { query, ...pager } = usePages(fetchPage, "run", "approval");
  return (
    <Section title="Audit" about="Who asked which agent for what, and who approved.">
      <Loaded query={query}>
        {({ rows }) =>
          rows.length === 0 ? (
            <div className="card">
              <Empty icon={ScrollText} title="No runs yet">
                Every request to an agent is recorded here.
              </Empty>
            </div>
          ) : (
            <ul className="rows">
              {rows.map((entry) => (
                <li key={entry.runId}>
                  <Entry entry={entry} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      <Pager {...pager} />
    </Section>
  );
}

async function fetchAccessChanges(cursor?: string) {
  const { changes, nextCursor } = await hub.call("audit.access", { limit: 20, cursor });
  return { rows: changes, nextCursor };
}

function AccessChanges() {
  const { query, ...pager } = usePages(fetchAccessChanges, "member", "key", "invite", "node");
  return (
    <Section title="Access" about="Changes to members, roles, invites, API keys and machines.">
      <Loaded query={query}>
        {({ rows }) => (
          <ul className="rows">
            {rows.map(({ number, at, actor, what }) => (
              <li key={number}>
                <Row title={`${actor} ${what}`} detail={momentOf(at)} />
              </li>
            ))}
          </ul>
        )}
      </Loaded>
      <Pager {...pager} />
    </Section>
  );
}

export function Audit() {
  return (
    <>
      <Runs />
      {useMe().isAdmin && <AccessChanges />}
    </>
  );
}
