// Every link and command that is meant to be used outside this page.
import { base, homeOf, workspace } from "./hub";
import { load, save } from "./saved";
import { current } from "./store";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;
const WHOLE_MACHINE_COMMAND = /^spoke (join|share|up|stop|--workspace)\b/;
const KEY_CHARACTERS = 6;
const DESTINATION_LIFE_MS = 3_600_000;

/** A hub that knows only its own machine's address may still be behind a proxy. */
export function publicLink(path: string): string {
  const own = new URL(current().status?.url ?? location.origin);
  const isBehindProxy = LOOPBACK.test(own.hostname) && !LOOPBACK.test(location.hostname);
  return (isBehindProxy ? location.origin : own.origin) + base + path;
}

/** A machine can be in several workspaces, of several hubs, so a `spoke` command names this one. */
export function inWorkspace(command: string): string {
  const { hubKey } = current();
  if (workspace === undefined || hubKey === undefined || WHOLE_MACHINE_COMMAND.test(command))
    return command;
  return command.replace(
    /^spoke /,
    `spoke --workspace ${workspace}@${hubKey.slice(0, KEY_CHARACTERS)} `,
  );
}

/** For someone who has opened a link, and has to sign in first. */
export function rememberDestination(): void {
  save("destination", { path: location.pathname + location.search, at: Date.now() });
}

export function takeDestination(name: string): string {
  const kept = load("destination") as { path: string; at: number } | undefined;
  save("destination", undefined);
  const isFresh = kept !== undefined && Date.now() - kept.at < DESTINATION_LIFE_MS;
  return isFresh && kept.path.startsWith(`${homeOf(name)}/`) ? kept.path : homeOf(name);
}
