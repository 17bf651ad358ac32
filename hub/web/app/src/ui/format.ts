import stripAnsi from "strip-ansi";

const clock = new Intl.DateTimeFormat(undefined, { hour: "numeric", minute: "2-digit" });
const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const day = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });
const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });

const DAY_MS = 86_400_000;

export const timeOf = (at: string | number) => clock.format(new Date(at));
export const momentOf = (at: string | number) => moment.format(new Date(at));
export const shortNumber = (n: number) => compact.format(n);
export const dollars = (n: number) => `$${n.toFixed(n > 0 && n < 0.01 ? 4 : 2)}`;

export function sameDay(a: string | number, b: string | number): boolean {
  return new Date(a).toDateString() === new Date(b).toDateString();
}

export function dayOf(at: string): string {
  if (sameDay(at, Date.now())) return "Today";
  return sameDay(at, Date.now() - DAY_MS) ? "Yesterday" : day.format(new Date(at));
}

/** Such as "3 hours ago" or "in 7 days". */
export function fromNow(at: string): string {
  const minutes = Math.round((Date.parse(at) - Date.now()) / 60_000);
  if (minutes === 0) return "just now";
  if (Math.abs(minutes) < 60) return relative.format(minutes, "minute");
  if (Math.abs(minutes) < 24 * 60) return relative.format(Math.round(minutes / 60), "hour");
  return relative.format(Math.round(minutes / (24 * 60)), "day");
}

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (ms < 950) return `${(Math.max(ms, 100) / 1000).toFixed(1)}s`;
  if (seconds < 60) return `${seconds}s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes}m ${seconds % 60}s`
    : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

export function bytes(size: number): string {
  if (size < 1024) return `${size} B`;
  return size < 1024 ** 2
    ? `${Math.round(size / 1024)} KiB`
    : `${(size / 1024 ** 2).toFixed(1)} MiB`;
}

export function count(n: number, one: string, many = `${one}s`): string {
  return `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
}

/** `timed_out` as "Timed out". */
export function words(code: string): string {
  return code.charAt(0).toUpperCase() + code.slice(1).replaceAll("_", " ");
}

/** Spells out the characters that could make a command look like another. */
export function exact(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
    return `<U+${hex.padStart(4, "0")}>`;
  });
}

/** Also spells out line breaks and tabs, for a name. */
export function exactLine(text: string): string {
  return exact(text).replaceAll("\n", "<U+000A>").replaceAll("\t", "<U+0009>");
}

/** A tool's input in a line: `{"path":"a.ts","limit":20}` as "a.ts · 20". */
export function gist(input: string): string {
  try {
    const parsed: unknown = JSON.parse(input);
    if (typeof parsed !== "object" || parsed === null) return input;
    return Object.values(parsed)
      .map((value: unknown) => (typeof value === "string" ? value : JSON.stringify(value)))
      .join(" · ");
  } catch {
    return input;
  }
}

/** A program's output without its escape sequences, and with each line as it was last drawn. */
export function plainOutput(text: string): string {
  const lastDrawn = (line: string) => line.split("\r").findLast((each) => each !== "") ?? "";
  return exact(stripAnsi(text).split("\n").map(lastDrawn).join("\n"));
}
