import { useLayoutEffect, useRef, type MouseEvent } from "react";
import { toast } from "./toasts";

export const STEADY_MS = 600;
const LOOK_EVERY_MS = 100;
const JITTER_PX = 4;

/** By a dialog, a menu or the phone's sidebar. The last of these in the page is on top. */
function isCovered(button: HTMLElement): boolean {
  const top = [...document.querySelectorAll(".scrim, .backdrop, .menu")].at(-1);
  return top !== undefined && !top.contains(button);
}

/**
 * Props for a button whose step cannot be undone. It takes a tap only once it has stood still and
 * uncovered for a moment, so a second tap, or one aimed at what was there before, does nothing.
 */
export function useSteadyButton() {
  const ref = useRef<HTMLButtonElement>(null);
  const isSteady = useRef<() => boolean>(() => false);
  useLayoutEffect(() => {
    const button = ref.current;
    if (!button) return;
    let place = { x: Infinity, y: Infinity, since: 0 };
    isSteady.current = () => {
      const { x, y } = button.getBoundingClientRect();
      if (isCovered(button) || Math.hypot(x - place.x, y - place.y) > JITTER_PX)
        place = { x, y, since: performance.now() };
      const steady = performance.now() - place.since >= STEADY_MS;
      button.ariaDisabled = String(!steady);
      return steady;
    };
    isSteady.current();
    const timer = setInterval(isSteady.current, LOOK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);
  const onClickCapture = (event: MouseEvent) => {
    if (isSteady.current()) return;
    event.preventDefault();
    event.stopPropagation();
    toast("That button had only just appeared or moved, so it did nothing.", "failed");
  };
  return { ref, onClickCapture };
}
