// State that survives a reload, in localStorage.
// Storage may be full or forbidden, and the page must go on without it.

export function load(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`spoke/${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** `undefined` removes the key. Returns false if storage refused. */
export function save(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(`spoke/${key}`);
    else localStorage.setItem(`spoke/${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export function keysUnder(prefix: string): string[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(`spoke/${prefix}`))
      .map((key) => key.slice("spoke/".length));
  } catch {
    return [];
  }
}

/** The workspaces that this browser has signed in to, the latest first. */
export function knownWorkspaces(): string[] {
  return (load("workspaces") as string[] | undefined) ?? [];
}

export function rememberWorkspace(name: string): void {
  save("workspaces", [name, ...knownWorkspaces().filter((each) => each !== name)]);
}

export function forgetWorkspace(name: string): void {
  save(
    "workspaces",
    knownWorkspaces().filter((each) => each !== name),
  );
}
