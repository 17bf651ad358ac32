import { MessageCircle, Pencil, Trash2, UserRound } from "lucide-react";
import type { Agent } from "spoke-client";
import { openDm } from "../chat/channels";
import { watchForClashes } from "../state/clashes";
import { hub } from "../state/hub";
import { me } from "../state/store";
import { AreaField, HandleField, TextField } from "../ui/controls";
import { Dialog, FormDialog, confirmThen, showDialog, type Submit } from "../ui/dialogs";
import { Badge } from "../ui/marks";
import type { Actions } from "../ui/menus";
import { attempt } from "../ui/toasts";
import { statusOf } from "./status";

export function showProfile(agent: Agent): void {
  const { label, tone, why } = statusOf(agent);
  showDialog(
    <Dialog title={agent.name} description={agent.description}>
      <dl className="facts">
        <dt>Status</dt>
        <dd>
          <Badge tone={tone}>{label}</Badge> {why}
        </dd>
        <dt>Owner</dt>
        <dd>{agent.owner}</dd>
        <dt>Provider</dt>
        <dd>{agent.provider}</dd>
        <dt>Machine</dt>
        <dd>{agent.node}</dd>
      </dl>
    </Dialog>,
  );
}

function edit({ id, name, provider, description }: Agent): void {
  const changesIn = watchForClashes({ name, provider, description });
  const submit: Submit = async (field) => {
    const typed = {
      name: field("name"),
      provider: field("provider"),
      description: field("description"),
    };
    const now = (await hub.call("agents.get", { agent: id })).agent;
    await hub.call("agents.update", { agent: id, ...changesIn(typed, now) });
  };
  showDialog(
    <FormDialog
      title={`Edit ${name}`}
      description="Who may run it is set on its machine, with `spoke agent allow`."
      verb="Save"
      submit={submit}
    >
      <HandleField label="Name" name="name" defaultValue={name} required />
      <TextField
        label="Provider label"
        name="provider"
        defaultValue={provider}
        hint="What people see. It does not change what runs."
        required
      />
      <AreaField
        label="Description"
        name="description"
        defaultValue={description}
        placeholder="What is it good for?"
      />
    </FormDialog>,
  );
}

/** Every action on an agent except starting a conversation. */
export function profileActions(agent: Agent): Actions {
  const remove = () =>
    confirmThen(
      `Delete ${agent.name}?`,
      "Its unfinished runs end and its name is freed. Its messages stay.",
      "Delete agent",
      () => hub.call("agents.delete", { agent: agent.id }),
    );
  return () => {
    const { id, isAdmin, mayWrite } = me();
    const manages = isAdmin || (mayWrite && agent.ownerId === id);
    return [
      { label: "View profile", icon: UserRound, run: () => showProfile(agent), apart: true },
      manages && { label: "Edit profile", icon: Pencil, run: () => edit(agent) },
      manages && { label: "Delete agent", icon: Trash2, run: remove, danger: true, apart: true },
    ];
  };
}

export function agentActions(agent: Agent): Actions {
  return () => [
    me().mayWrite && {
      label: "Message",
      icon: MessageCircle,
      run: () => attempt(openDm(agent.id)),
    },
    ...profileActions(agent)(),
  ];
}
