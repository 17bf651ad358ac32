export class Clash extends Error {}

/** `theirs` are the fields that someone else has changed. */
export function clashOver(theirs: Record<string, string>): Clash {
  const changes = Object.entries(theirs).map(
    ([name, now]) => `the ${name} has been changed to “${now}”`,
  );
  return new Clash(`meanwhile, ${changes.join(", and ")}. Save again to replace that`);
}

/**
 * Keeps a form from overwriting what its user has not seen. Given the values that the form opened
 * with, it returns a function that picks out the fields to save. That throws if someone else has
 * changed one of them meanwhile, once for each such change.
 */
export function watchForClashes<Name extends string>(opened: Record<Name, string>) {
  let seen = opened;
  return (typed: Record<Name, string>, now: Record<Name, string>) => {
    const changed = (Object.keys(opened) as Name[]).filter((name) => typed[name] !== opened[name]);
    const clashes = changed.filter((name) => ![seen[name], typed[name]].includes(now[name]));
    seen = now;
    if (clashes.length > 0)
      throw clashOver(Object.fromEntries(clashes.map((name) => [name, now[name]])));
    return Object.fromEntries(changed.map((name) => [name, typed[name]])) as Partial<typeof typed>;
  };
}
