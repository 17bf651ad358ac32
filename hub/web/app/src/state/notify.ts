import type { HubEvent } from "spoke-client";
import { go, threadPath } from "./hub";
import { load, save } from "./saved";
import { current, me } from "./store";

const MOST_AT_ONCE = 3;
const LONGEST_BODY = 200;

export function notificationsOn(): boolean {
  return (
    "Notification" in window && Notification.permission === "granted" && load("notify") === true
  );
}

export async function setNotifications(on: boolean): Promise<void> {
  if (
    on &&
    (!("Notification" in window) || (await Notification.requestPermission()) !== "granted")
  ) {
    throw new Error("this browser does not allow notifications from this site");
  }
  save("notify", on);
}

function noticeOf(event: HubEvent) {
  const { id, name } = me();
  if (event.event === "approval.requested" && event.payload.approval.ownerId === id) {
    const { agent, requester, detail } = event.payload.approval;
    return {
      title: `${agent} needs your approval for ${requester}`,
      body: detail,
      path: "/inbox",
    };
  }
  if (event.event === "question.asked" && event.payload.question.askerId === id) {
    const { agent, text } = event.payload.question;
    return { title: `${agent} has a question for you`, body: text, path: "/inbox" };
  }
  if (event.event !== "message.created") return [];
  const { message } = event.payload;
  const { channels, runs } = current();
  const channel = channels.find((each) => each.id === message.channelId);
  const isForMe =
    message.mentions.some((each) => each === name || each === "all") ||
    (channel ? channel.partyIds.includes(id) : true) ||
    runs[message.runId ?? ""]?.requesterId === id;
  if (message.author.id === id || !isForMe) return [];
  const title = message.author.name + (channel?.kind === "channel" ? ` in #${channel.name}` : "");
  return { title, body: message.text, path: threadPath(message, message.id) };
}

export function notifyOf(events: HubEvent[]): void {
  if (document.hasFocus() || !notificationsOn()) return;
  for (const { title, body, path } of events.flatMap(noticeOf).slice(-MOST_AT_ONCE)) {
    try {
      // The tag makes several tabs show it once.
      new Notification(title, { body: body.slice(0, LONGEST_BODY), tag: path }).onclick = () => {
        window.focus();
        go(path);
      };
    } catch {
      // Phones' browsers grant the permission, and then let only a service worker use it.
      return;
    }
  }
}
