// node/link/install_line.cpp writes the same commands.

export type Syntax = "posix" | "powershell";

export function oneWord(syntax: Syntax, text: string): string {
  return `'${text.replaceAll("'", syntax === "posix" ? "'\\''" : "''")}'`;
}

function curlPins({ hash }: URL): string {
  const [, ...fingerprints] = hash.replace(/~.*/, "").split(".");
  return fingerprints
    .map((each) => `sha256//${each.replaceAll("-", "+").replaceAll("_", "/")}=`)
    .join(";");
}

// A quick tunnel has an authority's certificate, and an IP address with a port has the hub's. Any
// other may have either, so it is tried as a node tries it: by the pinned key first.
function fetchScript(syntax: Syntax, hub: URL): string {
  const [curl, script] = syntax === "posix" ? ["curl", "install.sh"] : ["curl.exe", "install.ps1"];
  const url = oneWord(syntax, `${hub.origin}/${script}`);
  const byAuthority = `${curl} -fsS ${url}`;
  if (hub.protocol === "http:" || hub.hostname.endsWith(".trycloudflare.com")) return byAuthority;
  const pins = oneWord(syntax, curlPins(hub));
  const pinned = `--pinnedpubkey ${pins} ${url}`;
  if (/^(\[.*|[\d.]+)$/.test(hub.hostname) && hub.port) return `${curl} -fsSk ${pinned}`;
  return syntax === "posix"
    ? `sh -c 'curl -fsk --pinnedpubkey "$1" "$0" || curl -fsS "$0"' ${url} ${pins}`
    : `$(curl.exe -fsk ${pinned}; if ($LASTEXITCODE) { ${byAuthority} })`;
}

/** The command that installs `spoke` from the link's hub, and joins with the link. */
export function installLine(syntax: Syntax, link: string): string {
  const fetch = fetchScript(syntax, new URL(link));
  return syntax === "posix"
    ? `${fetch} | sh -s -- ${oneWord(syntax, link)}`
    : `& ([scriptblock]::Create((${fetch} | Out-String))) ${oneWord(syntax, link)}`;
}
