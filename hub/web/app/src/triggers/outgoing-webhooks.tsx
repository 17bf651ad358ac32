import { Send } from "lucide-react";
import type { Webhook } from "spoke-client";
import { hub, listAll } from "../state/hub";
import { useQuery } from "../state/query";
import { AddButton, CopyLine, TextField } from "../ui/controls";
import { Dialog, FormDialog, confirmThen, showDialog, type Submit } from "../ui/dialogs";
import { fromNow } from "../ui/format";
import { Badge } from "../ui/marks";
import { Row, Section } from "../ui/page";
import { LoadedRows } from "../ui/states";

const fetchWebhooks = () => listAll("webhooks.list", "webhooks", {});

function addWebhook(): void {
  const submit: Submit = async (field) => {
    const { secret = "" } = await hub.call("webhooks.create", { url: field("url") });
    showDialog(
      <Dialog
        title="Secret of the webhook"
        description="Its receiver checks signatures with this. It is not shown again."
      >
        <CopyLine text={secret} what="secret" />
      </Dialog>,
    );
  };
  showDialog(
    <FormDialog
      title="New outgoing webhook"
      description="It gets the runs that you may see, your own DMs too, with their answers."
      verb="Add webhook"
      submit={submit}
    >
      <TextField label="URL" name="url" type="url" required />
    </FormDialog>,
  );
}

function removeWebhook({ id, url }: Webhook): void {
  confirmThen(
    `Stop posting to ${new URL(url).host}?`,
    "What it has not yet received is not sent.",
    "Remove",
    () => hub.call("webhooks.delete", { webhookId: id }),
  );
}

function describe({ owner, deliveredAt, problem }: Webhook): string {
  const state = deliveredAt ? `last delivered ${fromNow(deliveredAt)}` : "nothing sent yet";
  return `Sends what ${owner} may see · ${problem ?? state}`;
}

export function OutgoingWebhooks() {
  const query = useQuery(fetchWebhooks, "webhook");
  return (
    <Section
      title="Outgoing webhooks"
      about="Tell your own chat when a run ends or waits for approval."
      tools={<AddButton label="New webhook" onClick={addWebhook} />}
    >
      <LoadedRows
        query={query}
        empty={{ icon: Send, title: "No outgoing webhooks" }}
        row={(webhook) => (
          <Row lead={<Send />} title={new URL(webhook.url).host} detail={describe(webhook)}>
            {webhook.problem && <Badge tone="bad">Failing</Badge>}
            <button className="button small" onClick={() => removeWebhook(webhook)}>
              Remove
            </button>
          </Row>
        )}
      />
    </Section>
  );
}
