import { useCallback, useState } from "react";
import type { Trigger, WebhookKind } from "spoke-client";
import { watchForClashes } from "../state/clashes";
import { hub } from "../state/hub";
import { useQuery } from "../state/query";
import { current } from "../state/store";
import { AreaField, CopyLine, HandleField, SelectField, TextField } from "../ui/controls";
import { Dialog, FormDialog, showDialog, type Submit } from "../ui/dialogs";
import { momentOf } from "../ui/format";

export const SENDERS: Record<WebhookKind, string> = {
  github: "GitHub",
  gitlab: "GitLab",
  standard: "Standard Webhooks",
};

export function showSecret({
  trigger,
  url,
  secret,
}: {
  trigger: Trigger;
  url?: string;
  secret?: string;
}): void {
  if (!url || !secret) return;
  showDialog(
    <Dialog
      title={`Webhook for ${trigger.name}`}
      description="Give these to the sender. The secret is not shown again."
    >
      <CopyLine text={url} what="URL" />
      <CopyLine text={secret} what="secret" />
    </Dialog>,
  );
}

function ScheduleFields({ trigger }: { trigger?: Trigger }) {
  const [cron, setCron] = useState(trigger?.cron ?? "0 9 * * mon-fri");
  const [timezone, setTimezone] = useState(
    trigger?.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
  );
  const { data, error } = useQuery(
    useCallback(() => hub.call("triggers.preview", { cron, timezone, limit: 2 }), [cron, timezone]),
  );
  return (
    <>
      <div className="fields">
        <TextField
          label="Schedule"
          name="cron"
          required
          value={cron}
          onChange={({ target }) => setCron(target.value)}
        />
        <TextField
          label="Time zone"
          name="timezone"
          value={timezone}
          onChange={({ target }) => setTimezone(target.value)}
        />
      </div>
      <p className="hint" role="status">
        {error ?? `Next, in your own time: ${data?.times.map(momentOf).join(", then ") ?? "…"}`}
      </p>
    </>
  );
}

// An agent or channel that has gone stays among the choices, so that saving does not pick another.
function choices(rows: { id: string; name: string }[], id?: string, name = "deleted") {
  const kept = id && !rows.some((row) => row.id === id) ? [{ id, name }] : [];
  return [...kept, ...rows].map((row): [string, string] => [row.id, row.name]);
}

function TriggerFields({ trigger }: { trigger?: Trigger }) {
  const [sender, setSender] = useState<string>(trigger?.webhook ?? "");
  const agents = current().agents.filter((each) => !each.inboxOnly && each.status !== "archived");
  const channels = current().channels.filter((each) => each.kind === "channel" && !each.archived);
  return (
    <>
      {!trigger && (
        <div className="fields">
          <HandleField label="Name" name="name" required />
          <SelectField
            label="Started by"
            name="webhook"
            value={sender}
            onChange={({ target }) => setSender(target.value)}
            options={[["", "A schedule"], ...Object.entries(SENDERS)]}
          />
        </div>
      )}
      {(trigger ? trigger.cron : !sender) && <ScheduleFields trigger={trigger} />}
      {sender && (
        <TextField
          label="Filter"
          name="filter"
          defaultValue={trigger?.filter}
          hint="Such as workflow_run.conclusion=failure. With none, every delivery starts a run."
        />
      )}
      <AreaField label="Request" name="text" required defaultValue={trigger?.text} />
      <div className="fields">
        <SelectField
          label="Agent"
          name="agent"
          required
          defaultValue={trigger?.agentId}
          options={choices(agents, trigger?.agentId, trigger?.agent)}
        />
        <SelectField
          label="Channel"
          name="channel"
          defaultValue={trigger?.channelId ?? channels.find(({ name }) => name === "general")?.id}
          options={choices(channels, trigger?.channelId, trigger?.channel)}
        />
      </div>
      <TextField
        label="Base branch"
        name="base"
        defaultValue={trigger?.base}
        hint="A pushed branch to start from. With none, the agent starts where its owner is."
      />
    </>
  );
}

/** As the form has them. */
function settingsOf(trigger: Trigger) {
  const { agentId: agent, channelId: channel, text, filter = "", cron = "", base = "" } = trigger;
  return { agent, channel, text, filter, cron, timezone: cron && trigger.timezone, base };
}

/** Without a trigger, it makes a new one. */
export function editTrigger(trigger?: Trigger): void {
  const changesIn = trigger && watchForClashes(settingsOf(trigger));
  const submit: Submit = async (field) => {
    const settings = {
      agent: field("agent"),
      channel: field("channel"),
      text: field("text"),
      filter: field("filter"),
      cron: field("cron"),
      timezone: field("timezone"),
      base: field("base"),
    };
    if (trigger && changesIn) {
      const now = settingsOf((await hub.call("triggers.get", { trigger: trigger.id })).trigger);
      return hub.call("triggers.update", { ...changesIn(settings, now), trigger: trigger.id });
    }
    const webhook = (field("webhook") || undefined) as WebhookKind | undefined;
    showSecret(await hub.call("triggers.create", { ...settings, name: field("name"), webhook }));
  };
  showDialog(
    <FormDialog
      title={trigger ? `Edit ${trigger.name}` : "New trigger"}
      description="It gets what everyone else does, unless the agent's owner allows it by name."
      verb={trigger ? "Save" : "Create trigger"}
      submit={submit}
    >
      <TriggerFields trigger={trigger} />
    </FormDialog>,
  );
}
