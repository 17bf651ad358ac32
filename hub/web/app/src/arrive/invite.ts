// Only the characters of a real fragment are taken, since people will paste the link into a shell.
const LINK =
  /https?:\/\/[^\s#]+\/join#[\w-]+(\.[\w-]{43}){1,2}(~([\da-f]{4}-){5}[\da-f]{4}\.[\w-]{22})?(?![.~]?[\w-])/;

/** The invite link in what was pasted: with quotes, brackets, a full stop or words around it. */
export function inviteIn(text: string): string | undefined {
  // Some mail and chat programs escape the ~.
  return LINK.exec(text.replace(/%7E(?=[\da-f]{4}-)/i, "~"))?.[0];
}

export function openInvite(text: string): Promise<void> {
  const link = inviteIn(text);
  if (!link) {
    return Promise.reject(
      new Error("that is not a whole invite link, which looks like https://HOST/join#SECRET"),
    );
  }
  location.assign(link);
  return Promise.resolve();
}
