import { inOption } from "./check.js";
import { PenchantError } from "./error.js";
import type { Pack } from "./generated/core.js";
import { readBytes, type Source } from "./load.js";
import { memoizePerRuntime, type Runtime } from "./runtime.js";
import type { Meaning } from "./types.js";

/** Callers hold only the key, so there is nothing for them to free. */
const packs = /* @__PURE__ */ new WeakMap<Meaning, (runtime: Runtime) => Pack>();

export async function readMeaning(source: Source, starting: Promise<Runtime>): Promise<Meaning> {
  const sourceBytes = await readBytes(source).catch(() => {
    throw new PenchantError("invalid-meaning", "the meaning pack could not be read: pass its URL or its bytes");
  });
  const bytes = sourceBytes.slice();
  const getPack = memoizePerRuntime((wasm) => new wasm.Pack(bytes));
  const runtime = await starting;
  const meaning = { dimensions: runtime.problem ? 0 : getPack(runtime).dimensions() };
  packs.set(meaning, getPack);
  return meaning;
}

/** Returns a new handle on the pack of `meaning`. The core takes ownership of it. */
export function getPackHandle(meaning: Meaning | null | undefined, runtime: Runtime): Pack | undefined {
  if (meaning == null) return;
  const getPack = packs.get(meaning) ?? inOption.fail("meaning", "what loadMeaning resolved to");
  return getPack(runtime).share();
}
