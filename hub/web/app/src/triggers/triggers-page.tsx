import { Clock, KeyRound, Pencil, Trash2, Webhook, Zap } from "lucide-react";
import type { Trigger } from "spoke-client";
import { showRun } from "../runs/run-dialog";
import { hub, listAll, newKey, sentence } from "../state/hub";
import { useQuery } from "../state/query";
import { useMe } from "../state/store";
import { ActionButton, AddButton } from "../ui/controls";
import { confirmThen } from "../ui/dialogs";
import { count, momentOf } from "../ui/format";
import { Badge } from "../ui/marks";
import { MoreMenu } from "../ui/menus";
import { Page, Row, Section } from "../ui/page";
import { LoadedRows } from "../ui/states";
import { OutgoingWebhooks } from "./outgoing-webhooks";
import { showDeliveries } from "./trigger-dialog";
import { SENDERS, editTrigger, showSecret } from "./trigger-form";

const fetchTriggers = () => listAll("triggers.list", "triggers", {});

function describe(trigger: Trigger): string {
  const { owner, agent, channel, webhook, cron, timezone, nextAt, skipped, problem } = trigger;
  return [
    `${owner}'s, asks ${agent} in ${channel ? `#${channel}` : "a deleted channel"}`,
    webhook && SENDERS[webhook],
    cron && `${cron} (${timezone})`,
    nextAt && `next ${momentOf(nextAt)}`,
    skipped > 0 && `${count(skipped, "time")} skipped`,
    problem && sentence(problem),
  ]
    .filter(Boolean)
    .join(" · ");
}

function replaceSecret({ id, name }: Trigger): void {
  confirmThen(
    `Replace the secret of ${name}?`,
    "Deliveries are refused until their sender has the new one.",
    "Replace",
    () => hub.call("triggers.update", { trigger: id, newSecret: true }).then(showSecret),
  );
}

function remove({ id, name }: Trigger): void {
  confirmThen(
    `Delete ${name}?`,
    "Its unfinished runs are cancelled, and its webhook's URL stops working. Its messages stay.",
    "Delete",
    () => hub.call("triggers.delete", { trigger: id }),
  );
}

async function runNow({ id }: Trigger): Promise<void> {
  showRun((await hub.call("triggers.fire", { trigger: id, idempotencyKey: newKey() })).run.id);
}

function TriggerRow({ trigger }: { trigger: Trigger }) {
  const { id, name, paused, webhook, ownerId } = trigger;
  const me = useMe();
  const isOwn = me.mayWrite && ownerId === me.id;
  return (
    <Row
      lead={webhook ? <Webhook /> : <Clock />}
      title={
        <>
          {name} {paused && <Badge tone="warn">Paused</Badge>}
        </>
      }
      detail={describe(trigger)}
    >
      <button className="button small" onClick={() => showDeliveries(trigger)}>
        Deliveries
      </button>
      {isOwn && (
        <ActionButton className="small" action={() => runNow(trigger)}>
          Run now
        </ActionButton>
      )}
      {(isOwn || (me.isAdmin && !paused)) && (
        <ActionButton
          className="small"
          action={() => hub.call("triggers.update", { trigger: id, paused: !paused })}
        >
          {paused ? "Resume" : "Pause"}
        </ActionButton>
      )}
      <MoreMenu
        label={`Actions for ${name}`}
        actions={() => [
          isOwn && { label: "Edit", icon: Pencil, run: () => editTrigger(trigger) },
          isOwn &&
            webhook !== undefined && {
              label: "Replace the secret",
              icon: KeyRound,
              run: () => replaceSecret(trigger),
            },
          (ownerId === me.id || me.isAdmin) && {
            label: "Delete",
            icon: Trash2,
            danger: true,
            run: () => remove(trigger),
          },
        ]}
      />
    </Row>
  );
}

export function TriggersPage() {
  const query = useQuery(fetchTriggers, "trigger");
  const { isAdmin, mayWrite } = useMe();
  return (
    <Page title="Triggers">
      <Section
        title="Webhooks and schedules"
        about="Each asks an agent in a channel, on the terms that the agent's owner has set."
        tools={mayWrite && <AddButton label="New trigger" onClick={() => editTrigger()} />}
      >
        <LoadedRows
          query={query}
          empty={{
            icon: Zap,
            title: "No triggers yet",
            children: "Have an agent look when CI fails, or review what changed each morning.",
          }}
          row={(trigger) => <TriggerRow trigger={trigger} />}
        />
      </Section>
      {isAdmin && <OutgoingWebhooks />}
    </Page>
  );
}
