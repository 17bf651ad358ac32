import { Globe, TriangleAlert } from "lucide-react";
import { useEffect } from "react";
import { Redirect, Route, Switch, useLocation } from "wouter";
import { ChannelPage } from "../chat/channel-page";
import { SearchPage } from "../chat/search";
import { InboxPage } from "../inbox/inbox-page";
import { countNeeds } from "../inbox/needs";
import { MonitorPage } from "../monitor/monitor-page";
import { TasksPage } from "../monitor/tasks-page";
import { UsagePage } from "../monitor/usage-page";
import { PeoplePage } from "../people/people-page";
import { SettingsPage } from "../settings/settings-page";
import { sentence, workspace } from "../state/hub";
import { load } from "../state/saved";
import { ownKey, useStore, type State } from "../state/store";
import { TriggersPage } from "../triggers/triggers-page";
import { DialogHost, unlessTextIsHeld } from "../ui/dialogs";
import { closeDrawer, useDrawer } from "../ui/page";
import { Spinner } from "../ui/states";
import { showPalette, showShortcuts } from "./palette";
import { Sidebar } from "./sidebar";

function Home() {
  const channels = useStore((state) => state.channels);
  const last = load(ownKey("channel"));
  const channel =
    channels.find(({ id }) => id === last) ?? channels.find(({ name }) => name === "general");
  return <Redirect href={channel ? `/c/${channel.id}` : "/people"} replace />;
}

function stepThroughSidebar(step: number, onlyUnread: boolean): void {
  const links = [
    ...document.querySelectorAll<HTMLElement>(
      `.conversation${onlyUnread ? ":is(.unread, [aria-current])" : ""}`,
    ),
  ];
  const here = links.findIndex((link) => link.hasAttribute("aria-current"));
  links.at((Math.max(here, step > 0 ? -1 : 0) + step) % links.length)?.click();
}

function onKeyDown(event: KeyboardEvent): void {
  const { key, altKey, shiftKey } = event;
  const mod = event.ctrlKey || event.metaKey;
  if (key === "Escape") closeDrawer();
  if (mod && key === "k") unlessTextIsHeld(showPalette);
  else if (mod && key === "/") unlessTextIsHeld(showShortcuts);
  else if (altKey && (key === "ArrowUp" || key === "ArrowDown"))
    stepThroughSidebar(key === "ArrowUp" ? -1 : 1, shiftKey);
  else return;
  event.preventDefault();
}

function callsForMe(state: State): number {
  const isDm = (id: string) => state.channels.some((each) => each.id === id && each.kind === "dm");
  return state.unread.reduce(
    (sum, { channelId, count, mentions }) =>
      sum + (isDm(channelId) ? Math.max(0, count - mentions) : 0),
    countNeeds(state),
  );
}

function Banners() {
  const shareUrl = useStore((state) => state.status?.shareUrl);
  const problem = useStore((state) => state.status?.problem);
  const lost = useStore((state) => state.link === "lost");
  return (
    <div role="status">
      {shareUrl && (
        <p className="banner warn">
          <Globe />
          <span>
            This hub is public at <strong>{shareUrl}</strong>. Signing in still takes a link.
          </span>
        </p>
      )}
      {problem && (
        <p className="banner warn">
          <TriangleAlert />
          <span>
            {sentence(problem.message)} {problem.hint && sentence(problem.hint)}
          </span>
        </p>
      )}
      {lost && (
        <p className="banner busy">
          <Spinner /> Reconnecting to the hub. Messages are kept until it is back; other steps have
          to wait.
        </p>
      )}
    </div>
  );
}

export function Shell() {
  const { open } = useDrawer();
  const [location] = useLocation();
  const calls = useStore(callsForMe);
  const generation = useStore((state) => state.generation);
  useEffect(closeDrawer, [location]);
  useEffect(() => {
    document.title = `${calls > 0 ? `(${calls}) ` : ""}${workspace ?? ""} · Spoke`;
  }, [calls]);
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);

  return (
    <div className={`shell ${open ? "drawer-open" : ""} ${calls > 0 ? "called" : ""}`}>
      <button
        className="skip button"
        onClick={() =>
          (document.getElementById("composer-channel") ?? document.querySelector("main"))?.focus()
        }
      >
        Skip the sidebar
      </button>
      <Sidebar />
      {open && <button className="scrim" aria-label="Close the sidebar" onClick={closeDrawer} />}
      <main tabIndex={-1}>
        <Banners />
        <div key={generation} className="panes">
          <Switch>
            <Route path="/c/:channelId/:threadId?">{(params) => <ChannelPage {...params} />}</Route>
            <Route path="/search" component={SearchPage} />
            <Route path="/inbox">{() => <InboxPage />}</Route>
            <Route path="/approvals/:id?">{({ id }) => <InboxPage only={id} />}</Route>
            <Route path="/monitor" component={MonitorPage} />
            <Route path="/tasks" component={TasksPage} />
            <Route path="/triggers" component={TriggersPage} />
            <Route path="/usage" component={UsagePage} />
            <Route path="/people" component={PeoplePage} />
            <Route path="/settings/:name?">{({ name }) => <SettingsPage name={name} />}</Route>
            <Route component={Home} />
          </Switch>
        </div>
      </main>
      <DialogHost />
    </div>
  );
}
