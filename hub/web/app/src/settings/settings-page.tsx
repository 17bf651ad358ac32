import type { ReactNode } from "react";
import { Link, Redirect } from "wouter";
import { Agents, Machines, Members } from "../people/rosters";
import { useMe, type Me } from "../state/store";
import { PageHead } from "../ui/page";
import { Invites, Keys } from "./access";
import { Audit } from "./audit";
import { ChannelList } from "./channel-list";
import { Devices } from "./devices";
import { Instructions } from "./instructions";
import { Preferences } from "./preferences";
import { SignIns } from "./sign-ins";

export function settingsFor({
  isAdmin,
  mayWrite,
}: Me): { name: string; label: string; view: ReactNode }[] {
  return [
    { name: "preferences", label: "Preferences", view: <Preferences /> },
    { name: "sign-ins", label: "Sign-ins", view: <SignIns /> },
    { name: "devices", label: "Devices", view: <Devices /> },
    { name: "channels", label: "Channels", view: <ChannelList /> },
    { name: "agents", label: "Agents", view: <Agents /> },
    { name: "machines", label: "Machines", view: <Machines managed={mayWrite} /> },
    { name: "members", label: "Members", view: <Members managed={isAdmin} /> },
    isAdmin && { name: "invites", label: "Invites", view: <Invites /> },
    isAdmin && { name: "keys", label: "API keys", view: <Keys /> },
    { name: "instructions", label: "Instructions", view: <Instructions /> },
    { name: "audit", label: "Audit", view: <Audit /> },
  ].filter((each) => each !== false);
}

export function SettingsPage({ name }: { name?: string }) {
  const all = settingsFor(useMe());
  const shown = all.find((each) => each.name === name);
  if (!shown) return <Redirect href="/settings/preferences" replace />;
  return (
    <div className="page">
      <PageHead>
        <h1>Settings</h1>
      </PageHead>
      <div className="settings">
        <nav aria-label="Settings">
          {all.map((each) => (
            <Link
              key={each.name}
              className="nav-item"
              href={`/settings/${each.name}`}
              aria-current={each === shown ? "page" : undefined}
            >
              {each.label}
            </Link>
          ))}
        </nav>
        <div
          key={name}
          className="page-body"
          tabIndex={0}
          role="region"
          aria-label={`${shown.label} settings`}
        >
          <div className="column">{shown.view}</div>
        </div>
      </div>
    </div>
  );
}
