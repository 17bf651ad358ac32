import {
  Archive,
  ArchiveRestore,
  CheckCheck,
  Link,
  Lock,
  LockOpen,
  Pencil,
  Text,
  Trash2,
} from "lucide-react";
import type { Channel, ParamsOf } from "spoke-client";
import { watchForClashes } from "../state/clashes";
import { go, hub } from "../state/hub";
import { publicLink } from "../state/links";
import { readList } from "../state/lists";
import { me } from "../state/store";
import { HandleField, TextField, copy } from "../ui/controls";
import { FormDialog, confirmThen, showDialog, type Submit } from "../ui/dialogs";
import type { Actions } from "../ui/menus";
import { attempt } from "../ui/toasts";
import { isTaskChannel, whyClosed } from "./channels";
import { markAllRead } from "./reading";

const NAME_HINT = "Use a–z, digits, - and _.";

export function createChannel(): void {
  const submit: Submit = async (field) => {
    const { channel } = await hub.call("channels.create", { name: field("name") });
    await readList("channels");
    go(`/c/${channel.id}`);
  };
  showDialog(
    <FormDialog
      title="New channel"
      description="Everyone in the workspace can read it."
      verb="Create channel"
      submit={submit}
    >
      <HandleField
        label="Name"
        name="name"
        hint={NAME_HINT}
        placeholder="release-planning"
        required
      />
    </FormDialog>,
  );
}

export function channelActions(channel: Channel): Actions {
  const { id, name, topic, archived, readOnly } = channel;
  const update = (change: Omit<ParamsOf<"channels.update">, "channel">) =>
    hub.call("channels.update", { channel: id, ...change });
  const saving = (what: "topic" | "name"): Submit => {
    const changesIn = watchForClashes({ [what]: channel[what] });
    return async (field) => {
      const now = (await hub.call("channels.get", { channel: id })).channel;
      return update(changesIn({ [what]: field(what) }, { [what]: now[what] }));
    };
  };

  const editTopic = () =>
    showDialog(
      <FormDialog title={`Topic of #${name}`} verb="Save" submit={saving("topic")}>
        <TextField
          label="Topic"
          name="topic"
          defaultValue={topic}
          placeholder="What is this channel for?"
        />
      </FormDialog>,
    );
  const rename = () =>
    showDialog(
      <FormDialog title={`Rename #${name}`} verb="Rename" submit={saving("name")}>
        <HandleField label="Name" name="name" hint={NAME_HINT} defaultValue={name} required />
      </FormDialog>,
    );
  const remove = () =>
    confirmThen(
      `Delete #${name}?`,
      "Its messages, threads and files are deleted for everyone, and its runs are stopped. This cannot be undone. To keep its history, archive it instead.",
      "Delete channel",
      async () => {
        await hub.call("channels.delete", { channel: id });
        await readList("channels");
        if (location.pathname.includes(id)) go("/");
      },
    );

  return () => {
    const isPublic = channel.kind === "channel";
    const mayDelete = isPublic && me().isAdmin && name !== "general";
    const mayLock = isPublic && me().isAdmin && !isTaskChannel(channel);
    const mayMove = mayDelete && mayLock;
    return [
      { label: "Mark as read", icon: CheckCheck, run: () => attempt(markAllRead(id)) },
      {
        label: "Copy link",
        icon: Link,
        run: () => attempt(copy(publicLink(`/c/${id}`)), "Link copied"),
      },
      isPublic &&
        !whyClosed(channel, me()) && {
          label: "Edit topic",
          icon: Text,
          run: editTopic,
          apart: true,
        },
      mayMove && { label: "Rename", icon: Pencil, run: rename },
      mayLock && {
        label: readOnly ? "Let everyone post" : "Make read-only",
        icon: readOnly ? LockOpen : Lock,
        run: () => attempt(update({ readOnly: !readOnly })),
      },
      mayMove && {
        label: archived ? "Restore" : "Archive",
        icon: archived ? ArchiveRestore : Archive,
        run: () =>
          attempt(
            update({ archived: !archived }),
            `#${name} is ${archived ? "restored" : "archived"}`,
          ),
      },
      mayDelete && {
        label: "Delete channel",
        icon: Trash2,
        run: remove,
        danger: true,
        apart: true,
      },
    ];
  };
}
