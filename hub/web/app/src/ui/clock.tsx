import { useEffect, useState } from "react";
import { duration, fromNow } from "./format";

const COUNTED_DOWN_MS = 3_600_000;

/** The time, which moves on each second while `ticking`. */
export function useNow(ticking = true): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [ticking]);
  return now;
}

export function Expiry({ at }: { at: string }) {
  const left = Date.parse(at) - useNow();
  if (left < 1000) return "It is about to expire.";
  return `Expires ${left < COUNTED_DOWN_MS ? `in ${duration(left)}` : fromNow(at)}.`;
}
