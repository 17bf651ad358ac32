import { Copy, Forward, Link, Pencil, Pin, PinOff, Trash2 } from "lucide-react";
import type { Channel, Message } from "spoke-client";
import { hub, newKey, threadPath } from "../state/hub";
import { publicLink } from "../state/links";
import { current, me } from "../state/store";
import { SelectField, copy } from "../ui/controls";
import { FormDialog, confirmThen, showDialog, type Submit } from "../ui/dialogs";
import type { Actions } from "../ui/menus";
import { attempt, toast } from "../ui/toasts";
import { labelOf, whyClosed } from "./channels";
import { wordsOf } from "./prose";

function forward(message: Message): void {
  const key = newKey();
  const targets = current().channels.filter((each) => !whyClosed(each, me()));
  const submit: Submit = async (field) => {
    const channel = field("channel");
    await hub.call("messages.forward", {
      messageId: message.id,
      channel,
      idempotencyKey: key + channel,
    });
    toast("Forwarded");
  };
  showDialog(
    <FormDialog
      title="Forward message"
      description="A copy is posted with its files. It wakes no agent."
      verb="Forward"
      submit={submit}
    >
      <p className="excerpt quoted">{wordsOf(message.text).slice(0, 400)}</p>
      <SelectField
        label="To"
        name="channel"
        options={targets.map((each) => [each.id, labelOf(each)])}
      />
    </FormDialog>,
  );
}

export function mayEdit({ author, forwardedFrom }: Message): boolean {
  return author.id === me().id && forwardedFrom === undefined;
}

export function messageActions(message: Message, channel: Channel, edit: () => void): Actions {
  const { id: messageId, author, pinned, text } = message;
  const remove = () =>
    confirmThen(
      "Delete this message?",
      "It is deleted for everyone, with its files and the commands that its runs showed, and its unfinished runs are stopped. This cannot be undone.",
      "Delete message",
      () => hub.call("messages.delete", { messageId }),
    );
  return () => {
    const { id, isAdmin, mayWrite } = me();
    const isOpen = !whyClosed(channel, me());
    const ownerId = current().agents.find((agent) => agent.id === author.id)?.ownerId ?? author.id;
    const link = publicLink(threadPath(message, messageId));
    return [
      isOpen && mayEdit(message) && { label: "Edit", icon: Pencil, run: edit },
      isOpen && {
        label: pinned ? "Unpin" : "Pin",
        icon: pinned ? PinOff : Pin,
        run: () => attempt(hub.call("messages.pin", { messageId, remove: pinned })),
      },
      mayWrite && { label: "Forward", icon: Forward, run: () => forward(message) },
      {
        label: "Copy text",
        icon: Copy,
        run: () => attempt(copy(text), "Text copied"),
        apart: true,
      },
      { label: "Copy link", icon: Link, run: () => attempt(copy(link), "Link copied") },
      mayWrite &&
        (isAdmin || ownerId === id) && {
          label: "Delete",
          icon: Trash2,
          run: remove,
          danger: true,
          apart: true,
        },
    ];
  };
}
