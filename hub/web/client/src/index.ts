export { Spoke } from "./spoke.js";
export { RunHandle, applyDelta } from "./run.js";
export { DeviceKey, type MessageToSign } from "./device-key.js";
export * from "./pairing.js";
export {
  digest,
  digestOfAll,
  openSignature,
  randomText,
  sha256Of,
  type Statement,
} from "./signature.js";
export { SpokeError, type Options, type Abortable } from "./transport.js";
export type * from "./types.js";
