import type { KeyboardEvent } from "react";

/** A message can be in the channel and in the thread's panel at once. */
export type Pane = "channel" | "thread";

/** On a touch screen, only Enter can start a line, and focusing a field opens the keyboard. */
export function isTouch(): boolean {
  return matchMedia("(pointer: coarse)").matches;
}

/** A growing box reaches its full height with less text than this. */
export const LONGEST_MEASURED = 8_000;

export function isSendKey({ key, shiftKey, nativeEvent }: KeyboardEvent): boolean {
  return key === "Enter" && !shiftKey && !nativeEvent.isComposing && !isTouch();
}

export function focusComposer(pane: Pane): void {
  if (!isTouch()) document.getElementById(`composer-${pane}`)?.focus();
}
