import base64 from "./generated/inline.js";
import { startRuntime } from "./load.js";
import type { Runtime } from "./runtime.js";

function decodeWasm(): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** Starts the wasm that is embedded in the bundle. */
export function startInlineRuntime(): Promise<Runtime> {
  return startRuntime(decodeWasm);
}
