export { Spoke } from "./spoke.js";
export { RunHandle, applyDelta } from "./run.js";
export { SpokeError, type Options, type Abortable } from "./transport.js";
export type * from "./types.js";
