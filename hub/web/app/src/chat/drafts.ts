import { sha256Of, type Artifact } from "spoke-client";
import { create } from "zustand";
import { explain, hub, newKey, sentence } from "../state/hub";
import { canKeepKeys } from "../state/key-store";
import { keysUnder, load, save } from "../state/saved";
import { ownKey } from "../state/store";
import { toast } from "../ui/toasts";

const MOST_FILES = 20;

export interface Draft {
  text: string;
  artifacts: Artifact[];
  /** For an edit: the stored text, as its author last saw it. */
  base?: string;
}

interface Upload {
  id: string;
  place: string;
  name: string;
  cancel: () => void;
}

/**
 * The one home of typed text, until it is posted or discarded. It is keyed by the id of a channel,
 * thread, run, question or edited message. An upload continues when its author opens another channel.
 */
export const useDrafts = create<{ drafts: Record<string, Draft>; uploads: Upload[] }>(() => ({
  drafts: {},
  uploads: [],
}));

// All tabs show one draft, so none sends a stale copy or erases another's.
addEventListener("storage", ({ key }) => {
  const place = key?.split("/draft/")[1];
  if (place === undefined) return;
  useDrafts.setState(({ drafts }) => ({
    drafts: Object.fromEntries(Object.entries(drafts).filter(([each]) => each !== place)),
  }));
});

export function draftAt(place: string): Draft {
  const saved = () => load(ownKey(`draft/${place}`)) as Draft | undefined;
  return useDrafts.getState().drafts[place] ?? saved() ?? { text: "", artifacts: [] };
}

function isBlank({ text, artifacts, base }: Draft): boolean {
  return text === "" && artifacts.length === 0 && base === undefined;
}

export function useHasDraft(place: string): boolean {
  return useDrafts(() => !isBlank(draftAt(place)));
}

export function usePlacesWithDrafts(): string[] {
  const { drafts } = useDrafts();
  const prefix = ownKey("draft/");
  const saved = keysUnder(prefix).map((key) => key.slice(prefix.length));
  return [...new Set([...saved, ...Object.keys(drafts)])].filter((each) => !isBlank(draftAt(each)));
}

export function clearDraft(place: string): void {
  editDraft(place, { text: "", artifacts: [], base: undefined });
}

/** What is there already stays, and comes first. */
export function addToDraft(place: string, more: Draft): void {
  const { text, artifacts } = draftAt(place);
  editDraft(place, {
    text: [text, more.text].filter(Boolean).join("\n\n"),
    artifacts: [...artifacts, ...more.artifacts],
  });
}

/** The draft of a change to a stored text. With `clashes`, someone else has changed that since. */
export function useEdit(place: string, stored: string) {
  useDrafts();
  const draft = draftAt(place);
  const { base = stored } = draft;
  const text = draft.base === undefined ? stored : draft.text;
  return {
    text,
    base,
    clashes: ![base, text].includes(stored),
    write: (typed: string) => editDraft(place, { text: typed, base }),
    markStoredAsSeen: () => editDraft(place, { base: stored }),
  };
}

export function useDraftText(place: string): string {
  return useDrafts(() => draftAt(place).text);
}

export function editDraft(place: string, edit: Partial<Draft>): void {
  const key = ownKey(`draft/${place}`);
  const before = draftAt(place);
  const draft = { ...before, ...edit };
  // If saving fails, remove this tab's stale draft, but keep one that another tab saved.
  if (isBlank(draft) || !save(key, draft)) {
    if (JSON.stringify(load(key)) === JSON.stringify(before)) save(key, undefined);
  }
  useDrafts.setState(({ drafts }) => ({ drafts: { ...drafts, [place]: draft } }));
}

async function upload(place: string, file: File): Promise<void> {
  const id = newKey();
  const stop = new AbortController();
  useDrafts.setState(({ uploads }) => ({
    uploads: [...uploads, { id, place, name: file.name, cancel: () => stop.abort() }],
  }));
  try {
    const stored = await hub.upload(file.name, file, { signal: stop.signal });
    // The message's signature has the name and the hash, so neither may be the hub's word.
    const sha256 = canKeepKeys ? await sha256Of(await file.arrayBuffer()) : stored.sha256;
    stop.signal.throwIfAborted();
    const artifact = { ...stored, name: file.name, sha256 };
    editDraft(place, { artifacts: [...draftAt(place).artifacts, artifact] });
  } catch (error) {
    if (!stop.signal.aborted) toast(`${file.name} was not attached. ${explain(error)}`, "failed");
  }
  useDrafts.setState(({ uploads }) => ({ uploads: uploads.filter((each) => each.id !== id) }));
}

export function attach(place: string, files: FileList | null): void {
  const uploading = useDrafts.getState().uploads.filter((each) => each.place === place);
  if (draftAt(place).artifacts.length + uploading.length + (files?.length ?? 0) > MOST_FILES) {
    toast(sentence(`a message takes at most ${MOST_FILES} files`), "failed");
    return;
  }
  for (const file of files ?? []) void upload(place, file);
}

export function detach(place: string, artifactId: string): void {
  editDraft(place, { artifacts: draftAt(place).artifacts.filter(({ id }) => id !== artifactId) });
  // If this fails, the upload expires by itself.
  hub.call("artifacts.discard", { artifactId }).catch(() => undefined);
}
