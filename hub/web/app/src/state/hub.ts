import { Spoke, SpokeError, type MethodName, type ParamsOf, type ResultOf } from "spoke-client";
import { navigate } from "wouter/use-browser-location";

/** A page serves one workspace, which its address names. Switching loads the page again. */
export const workspace = /^\/w\/([\w.-]+)/.exec(location.pathname)?.[1];

export const hub = new Spoke({ url: location.origin, workspace, retryForMs: Infinity });

export function homeOf(name: string): string {
  return `/w/${encodeURIComponent(name)}`;
}

export const base = homeOf(workspace ?? "");

export function go(path: string): void {
  navigate(base + path);
}

export function threadPath(place: { channelId: string; threadId: string }, messageId?: string) {
  return `/c/${place.channelId}/${place.threadId}${messageId ? `?m=${messageId}` : ""}`;
}

export function newKey(): string {
  return [...crypto.getRandomValues(new Uint32Array(4))]
    .map((n) => n.toString(16).padStart(8, "0"))
    .join("");
}

/** Options for a call that must not hang for good. */
export function patiently() {
  return { signal: AbortSignal.timeout(20_000) };
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof SpokeError && error.code === code;
}

export function sentence(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? "" : ".");
}

export function explain(error: unknown): string {
  const hint = error instanceof SpokeError && error.hint ? ` ${sentence(error.hint)}` : "";
  return sentence(error instanceof Error ? error.message : String(error)) + hint;
}

const MOST_PAGES = 50;

type ListMethod = {
  [Name in MethodName]: ResultOf<Name> extends { nextCursor: string | null } ? Name : never;
}[MethodName];

/** Every page of a list, up to `MOST_PAGES`. */
export async function allPages<Name extends ListMethod>(
  method: Name,
  params: ParamsOf<Name>,
): Promise<ResultOf<Name>[]> {
  const pages: ResultOf<Name>[] = [];
  let cursor: string | null = null;
  do {
    const page: ResultOf<Name> = await hub.call(method, { ...params, cursor, limit: 1000 });
    pages.push(page);
    cursor = page.nextCursor;
  } while (cursor !== null && pages.length < MOST_PAGES);
  return pages;
}

/** The items of a list, such as the `members` of `members.list`, from all of its pages. */
export async function listAll<Name extends ListMethod, Field extends keyof ResultOf<Name>>(
  method: Name,
  field: Field,
  params: ParamsOf<Name>,
): Promise<ResultOf<Name>[Field]> {
  return (await allPages(method, params)).flatMap((page) => page[field]) as ResultOf<Name>[Field];
}
