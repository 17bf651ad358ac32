export { Spoke } from "./spoke.js";
export { RunHandle, applyDelta } from "./run.js";
export { SpokeError } from "./transport.js";
