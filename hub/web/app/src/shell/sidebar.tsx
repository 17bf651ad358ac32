import { Pencil, Plus, Search, Settings } from "lucide-react";
import { memo, type ComponentProps, type MouseEvent, type ReactNode } from "react";
import type { Agent, Channel } from "spoke-client";
import { Link, useLocation } from "wouter";
import { channelActions, createChannel } from "../chat/channel-actions";
import { dmWith, iconOf, isProject, nameOf, openDm } from "../chat/channels";
import { useHasDraft } from "../chat/drafts";
import { countNeeds } from "../inbox/needs";
import { agentActions, showProfile } from "../people/agent-actions";
import { addAgent } from "../people/first-agent";
import { statusOf } from "../people/status";
import { useMe, useStore } from "../state/store";
import { IconButton } from "../ui/controls";
import { Avatar } from "../ui/marks";
import { RightClick } from "../ui/menus";
import { closeDrawer } from "../ui/page";
import { attempt } from "../ui/toasts";
import { newMessage, showPalette } from "./palette";
import { MOD, PLACES } from "./places";
import { WorkspaceMenu } from "./workspace-menu";

function Count({ n, what, urgent }: { n: number; what: string; urgent: boolean }) {
  if (n === 0) return null;
  return (
    <span className={`count ${urgent ? "urgent" : ""}`}>
      {n > 99 ? "99+" : n}
      <span className="unseen"> {what}</span>
    </span>
  );
}

function useIsAt(path: string): boolean {
  return `${useLocation()[0]}/`.startsWith(`${path}/`);
}

function ChannelLink({ channel, children, ...rest }: { channel: Channel } & ComponentProps<"a">) {
  const href = `/c/${channel.id}`;
  const isHere = useIsAt(href);
  const hasDraft = useHasDraft(channel.id);
  const unread = useStore((state) =>
    state.unread.find(
      ({ channelId, count, mentions }) => channelId === channel.id && count + mentions > 0,
    ),
  );
  return (
    <Link
      {...rest}
      href={href}
      className={`nav-item conversation ${unread ? "unread" : ""}`}
      aria-current={isHere ? "page" : undefined}
    >
      {children}
      {hasDraft && !isHere && <Pencil className="draft" role="img" aria-label="has a draft" />}
      {unread && (
        <Count
          n={Math.max(unread.count, unread.mentions)}
          what="unread"
          urgent={unread.mentions > 0 || channel.kind === "dm"}
        />
      )}
    </Link>
  );
}

function ChannelItem({ channel }: { channel: Channel }) {
  const Icon = iconOf(channel);
  const name = nameOf(channel);
  return (
    <RightClick actions={channelActions(channel)}>
      <ChannelLink channel={channel}>
        {channel.kind === "dm" ? <Avatar name={name} kind="member" small /> : <Icon />}
        <span className="clipped">{isProject(channel) ? name.slice("project-".length) : name}</span>
      </ChannelLink>
    </RightClick>
  );
}

function AgentItem({ agent, dm }: { agent: Agent; dm?: Channel }) {
  const { mayWrite } = useMe();
  const { label, tone } = statusOf(agent);
  const inside = (
    <>
      <Avatar name={agent.name} kind="agent" small tone={tone} />
      <span className="clipped">{agent.name}</span>
      <span className={tone === "good" ? "unseen" : "nav-note"}>{label}</span>
    </>
  );
  const open = () => (mayWrite ? attempt(openDm(agent.id)) : showProfile(agent));
  return (
    <RightClick actions={agentActions(agent)}>
      {dm ? (
        <ChannelLink channel={dm}>{inside}</ChannelLink>
      ) : (
        <button className="nav-item" onClick={open}>
          {inside}
        </button>
      )}
    </RightClick>
  );
}

function Group({
  title,
  add,
  children,
}: {
  title: string;
  add?: [label: string, run: () => void];
  children: ReactNode[];
}) {
  const { mayWrite } = useMe();
  if (children.length === 0 && !(mayWrite && add)) return null;
  return (
    <div className="nav-group" role="group" aria-label={title}>
      <div className="nav-head">
        <span>{title}</span>
        {mayWrite && add && children.length > 0 && (
          <IconButton icon={Plus} label={add[0]} onClick={add[1]} />
        )}
      </div>
      {children}
      {add && children.length === 0 && (
        <button className="nav-item muted" onClick={add[1]}>
          <Plus /> {add[0]}
        </button>
      )}
    </div>
  );
}

function Place({ place: { path, label, icon: Icon } }: { place: (typeof PLACES)[number] }) {
  const waiting = useStore((state) => (path === "/inbox" ? countNeeds(state) : 0));
  return (
    <Link href={path} className="nav-item" aria-current={useIsAt(path) ? "page" : undefined}>
      <Icon />
      <span className="clipped">{label}</span>
      <Count n={waiting} what="waiting" urgent />
    </Link>
  );
}

function closeOnLeaving({ target }: MouseEvent): void {
  if (target instanceof Element && target.closest(".nav-item")) closeDrawer();
}

export const Sidebar = memo(function Sidebar() {
  const { name, role } = useMe();
  useStore((state) => state.members); // A DM's name depends on them.
  const channels = useStore((state) => state.channels).filter(({ archived }) => !archived);

  const agents = useStore((state) => state.agents);
  const agentDms = agents.map(({ id }) => dmWith(channels, id));
  const items = (wanted: (channel: Channel) => boolean) =>
    channels.filter(wanted).map((channel) => <ChannelItem key={channel.id} channel={channel} />);
  return (
    <nav className="sidebar" aria-label="Workspace" onClick={closeOnLeaving}>
      <div className="sidebar-head">
        <WorkspaceMenu />
        <button className="jump" onClick={showPalette}>
          <Search />
          <span className="clipped">Search or jump to</span>
          <kbd>{MOD} K</kbd>
        </button>
      </div>
      <div className="sidebar-list">
        <div className="nav-group">
          {PLACES.map((place) => (
            <Place key={place.path} place={place} />
          ))}
        </div>
        <Group title="Channels" add={["New channel", createChannel]}>
          {items((each) => each.kind === "channel" && !isProject(each))}
        </Group>
        <Group title="Projects">{items(isProject)}</Group>
        <Group title="Agents" add={["Add an agent", addAgent]}>
          {agents.map((agent, index) => (
            <AgentItem key={agent.id} agent={agent} dm={agentDms[index]} />
          ))}
        </Group>
        <Group title="Direct messages" add={["New message", newMessage]}>
          {items((each) => each.kind === "dm" && !agentDms.includes(each))}
        </Group>
      </div>
      <Link
        className="nav-item account"
        href="/settings/preferences"
        aria-current={useIsAt("/settings") ? "page" : undefined}
      >
        <Avatar name={name} kind="member" small />
        <span className="clipped">
          {name} <span className="hint">{role}</span>
        </span>
        <Settings />
        <span className="unseen">Settings</span>
      </Link>
    </nav>
  );
});
