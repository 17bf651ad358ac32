import { Archive, Bot, FolderGit2, Hash, Lock, MessageCircle, type LucideIcon } from "lucide-react";
import type { Channel } from "spoke-client";
import { go, hub } from "../state/hub";
import { readList } from "../state/lists";
import { current, me, useStore, type Me } from "../state/store";

export function useChannel(id: string | undefined): Channel | undefined {
  useStore((state) => state.members); // A DM's name, and whether it is open, depend on them.
  return useStore((state) => state.channels.find((each) => each.id === id));
}

export function isProject({ kind, name }: Channel): boolean {
  return kind === "channel" && name.startsWith("project-");
}

/** The hub posts tasks in this channel, and looks it up by name. */
export function isTaskChannel({ kind, name }: Channel): boolean {
  return kind === "channel" && name === "tasks";
}

function isWithFormerMember({ partyIds }: Channel): boolean {
  const isGone = (id: string) => current().members.every((member) => member.id !== id);
  return partyIds.some((id) => id.startsWith("member_") && isGone(id));
}

/** A DM goes by the names of the others in it. */
export function nameOf(channel: Channel): string {
  const { kind, name } = channel;
  if (kind === "channel") return name;
  const others = name.split("+").filter((each) => each !== me().name);
  if (isWithFormerMember(channel)) return `${others[0] ?? me().name} (former member)`;
  return others.length > 0 ? others.join(", ") : `${me().name} (you)`;
}

export function labelOf(channel: Channel): string {
  return (channel.kind === "channel" ? "#" : "") + nameOf(channel);
}

export function iconOf(channel: Channel): LucideIcon {
  if (channel.kind === "dm") {
    return current().agents.some(({ id }) => channel.partyIds.includes(id)) ? Bot : MessageCircle;
  }
  if (channel.archived) return Archive;
  if (channel.readOnly) return Lock;
  return isProject(channel) ? FolderGit2 : Hash;
}

/** Why this member cannot post there, if they cannot. */
export function whyClosed(channel: Channel, { mayWrite, isAdmin }: Me): string | undefined {
  if (channel.archived) return "This channel is archived. Its history stays searchable.";
  if (isWithFormerMember(channel))
    return "This conversation is closed: they are no longer a member.";
  if (!mayWrite) return "You are a viewer, so you can read but not post.";
  if (channel.readOnly && !isAdmin) return "This channel is read-only. Only admins post here.";
  return undefined;
}

export function dmWith(channels: Channel[], id: string): Channel | undefined {
  const pair = [me().id, id];
  return channels.find(
    ({ partyIds }) =>
      pair.every((each) => partyIds.includes(each)) &&
      partyIds.every((each) => pair.includes(each)),
  );
}

export async function openDm(id: string): Promise<void> {
  let channel = dmWith(current().channels, id);
  if (!channel) {
    ({ channel } = await hub.call("channels.open", { channel: `@${id}` }));
    await readList("channels");
  }
  go(`/c/${channel.id}`);
}
