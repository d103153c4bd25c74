// Runs logs.wasm, the build of crates/lab.
import { toPenchantError } from "../error.js";
import init, { LoadedLog } from "../generated/logs.js";
import type { LogsWasm } from "./types.js";

export interface Host {
  /** The log's next bytes, as UTF-8; none at its end. */
  read(): Uint8Array;
  progress(share: number): void;
  utcOffsetMs(time: number): number;
}

export interface ReadOptions {
  columns?: string[][];
  actions?: string[][];
  dates?: string;
  skipBadRows?: boolean;
  interactionsOnly?: boolean;
}

/** Reads a log, and resolves to the parsed JSON that `work` returns for it. */
export async function withLog<R>(
  wasm: LogsWasm,
  host: Host,
  options: ReadOptions,
  work: (log: LoadedLog) => string,
): Promise<R> {
  await init({ module_or_path: wasm });
  try {
    const log = new LoadedLog(host, JSON.stringify(options));
    const json = work(log);
    log.free();
    return JSON.parse(json);
  } catch (thrown) {
    throw toPenchantError(thrown);
  }
}
