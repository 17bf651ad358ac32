// Each browser's User-Agent also names those that come after it here.
const BROWSERS = {
  "Edg/": "Edge",
  "Firefox/": "Firefox",
  FxiOS: "Firefox",
  "Chrome/": "Chrome",
  CriOS: "Chrome",
  "Safari/": "Safari",
};
const SYSTEMS = {
  iPhone: "iPhone",
  iPad: "iPad",
  Android: "Android",
  Windows: "Windows",
  Macintosh: "macOS",
  CrOS: "ChromeOS",
  Linux: "Linux",
};

function firstOf(names: Record<string, string>): string | undefined {
  return Object.entries(names).find(([sign]) => navigator.userAgent.includes(sign))?.[1];
}

/** Such as "Firefox on Linux", by which its owner can tell this sign-in from their others. */
export function browserName(): string {
  const system = firstOf(SYSTEMS);
  return (firstOf(BROWSERS) ?? "A browser") + (system ? ` on ${system}` : "");
}
