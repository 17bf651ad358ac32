import { Inbox } from "lucide-react";
import { useCallback } from "react";
import type { TriggerDelivery, Trigger } from "spoke-client";
import { RunBadge } from "../runs/parts";
import { showRun } from "../runs/run-dialog";
import { hub, sentence } from "../state/hub";
import { useQuery } from "../state/query";
import { CopyLine } from "../ui/controls";
import { Dialog, showDialog } from "../ui/dialogs";
import { momentOf, words } from "../ui/format";
import { Badge, Sentence } from "../ui/marks";
import { Row } from "../ui/page";
import { LoadedRows } from "../ui/states";

function DeliveryRow({ at, event, outcome, note, runId, runStatus }: TriggerDelivery) {
  const { data: run } = useQuery(
    useCallback(
      async () => (runId && runStatus ? (await hub.call("runs.get", { runId })).run : undefined),
      [runId, runStatus],
    ),
    "stop",
  );
  return (
    <Row title={`${event} · ${momentOf(at)}`} detail={note && <Sentence text={sentence(note)} />}>
      {runStatus ? (
        run && <RunBadge run={run} />
      ) : (
        <Badge tone={outcome === "ignored" || outcome === "paused" ? "quiet" : "bad"}>
          {words(outcome)}
        </Badge>
      )}
      {runId && (
        <button className="text-button" onClick={() => showRun(runId)}>
          Show the run
        </button>
      )}
    </Row>
  );
}

function Deliveries({ trigger: { id, name, text, url, filter } }: { trigger: Trigger }) {
  const query = useQuery(
    useCallback(async () => (await hub.call("triggers.get", { trigger: id })).deliveries, [id]),
    "trigger",
    "run",
  );
  return (
    <Dialog title={`Deliveries of ${name}`} kind="wide">
      <dl className="facts">
        <dt>Request</dt>
        <dd>{text}</dd>
        {filter && <dt>Filter</dt>}
        {filter && <dd>{filter}</dd>}
      </dl>
      {url && <CopyLine text={url} what="URL" />}
      <LoadedRows
        query={query}
        empty={{ icon: Inbox, title: "None yet" }}
        row={(delivery) => <DeliveryRow {...delivery} />}
      />
    </Dialog>
  );
}

export function showDeliveries(trigger: Trigger): void {
  showDialog(<Deliveries trigger={trigger} />);
}
