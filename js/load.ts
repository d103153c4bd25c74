// Loads and instantiates the wasm, once for all profiles.
import { PenchantError } from "./error.js";
import { Runtime } from "./runtime.js";

/** Where bytes come from. A string or a `URL` is fetched. */
export type Source = string | URL | Response | Blob | ArrayBuffer | ArrayBufferView;
export type WasmSource = Source | WebAssembly.Module;

const NO_WASM = "WebAssembly is not available here, so lists stay as they came";
const FORBIDDEN = "WebAssembly was refused: add 'wasm-unsafe-eval' to script-src in the content security policy";
const NOT_WASM = "wasm did not lead to penchant/core.wasm: check its address, and that the server sends that file";
const UNSUPPORTED = "the core did not start: it needs WebAssembly SIMD, and the core.wasm of this version of Penchant";

/** Cached, so that a restart after a trap needs no fetch. */
let module: WebAssembly.Module | undefined;
let running: Promise<Runtime> | undefined;

export async function readBytes(source: Source): Promise<Uint8Array<ArrayBuffer>> {
  const from = typeof source === "string" || source instanceof URL ? await fetch(source) : source;
  if (ArrayBuffer.isView(from)) return new Uint8Array(from.buffer as ArrayBuffer, from.byteOffset, from.byteLength);
  if (!("arrayBuffer" in from)) return new Uint8Array(from);
  if ("ok" in from && !from.ok) throw new Error(`the server answered ${from.status}`);
  return new Uint8Array(await from.arrayBuffer());
}

/** Resolves to the runtime, whose `problem` says what would fix it if it did not start. The next call tries again. */
export async function startRuntime(source: () => WasmSource | Promise<WasmSource>): Promise<Runtime> {
  const previous = running;
  if (previous) {
    const runtime = await previous;
    if (!runtime.problem) return runtime;
  }
  if (running === previous) running = compileAndStart(source);
  return running as Promise<Runtime>;
}

async function compileAndStart(source: () => WasmSource | Promise<WasmSource>): Promise<Runtime> {
  const createFailedRuntime = (message: string) => new Runtime(new PenchantError("no-wasm", message));
  if (typeof WebAssembly !== "object") return createFailedRuntime(NO_WASM);
  let problem = () => NOT_WASM;
  try {
    const resolvedSource = module ?? (await source());
    const wasm =
      resolvedSource instanceof WebAssembly.Module
        ? resolvedSource
        : await decompressIfGzipped(await readBytes(resolvedSource));
    const isBytes = wasm instanceof Uint8Array;
    if (isBytes && String.fromCharCode(...wasm.subarray(0, 4)) !== "\0asm") return createFailedRuntime(NOT_WASM);
    problem = () => (isBytes && !WebAssembly.validate(wasm) ? UNSUPPORTED : FORBIDDEN);
    const compiled = isBytes ? await WebAssembly.compile(wasm) : wasm;
    const runtime = await Runtime.start(compiled);
    module = compiled;
    return runtime;
  } catch (error) {
    return createFailedRuntime(error instanceof WebAssembly.LinkError ? UNSUPPORTED : problem());
  }
}

/** The inline wasm is gzipped, and so is core.wasm.gz unless the browser has already decoded it. */
async function decompressIfGzipped(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  return readBytes(new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))));
}
