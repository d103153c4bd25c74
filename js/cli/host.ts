// The `Host` of the wasm module in Node: the log's bytes, progress output and the time zone.
import { fstatSync, openSync, readSync } from "node:fs";
import type { Host } from "../logs/wasm.js";
import { withFile } from "./files.js";
import { type Flags, withUsageError } from "./usage.js";

const CHUNK_BYTES = 1 << 20;
/** Zones change their offset on a quarter of an hour. */
const QUARTER_MS = 900_000;
const UTF16_BOMS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

/** Prints progress to standard error: on one updated line in a terminal, and every 3 seconds otherwise. */
export class Progress {
  stage = "Reading";
  #nextUpdateTime: number;
  #hasDrawnLine = false;

  constructor(quiet?: boolean) {
    this.#nextUpdateTime = quiet ? Number.POSITIVE_INFINITY : Date.now() + 1000;
  }

  show(amount: () => string): void {
    if (Date.now() < this.#nextUpdateTime) return;
    this.#hasDrawnLine = process.stderr.isTTY;
    this.#nextUpdateTime = Date.now() + (this.#hasDrawnLine ? 100 : 3000);
    process.stderr.write(this.#hasDrawnLine ? `\r${this.stage}: ${amount()}\x1b[K` : `${this.stage}: ${amount()}\n`);
  }

  clear(): void {
    if (this.#hasDrawnLine) process.stderr.write("\r\x1b[K");
  }
}

export function createNodeHost(path: string, flags: Flags, progress: Progress): Host {
  const show = (share: number) => progress.show(() => `${Math.floor(100 * share)}%`);
  return {
    utcOffsetMs: createOffsetLookup(flags["time-zone"]),
    read: createReader(path, flags.encoding, progress),
    progress: show,
  };
}

function createReader(path: string, encoding: string | undefined, progress: Progress): () => Uint8Array {
  let decoder = withUsageError(() => new TextDecoder(encoding), "--encoding must be a name such as windows-1252");
  const file = path === "-" ? 0 : withFile("read", path, () => openSync(path, "r"));
  const { size } = fstatSync(file);
  const buffer = Buffer.alloc(CHUNK_BYTES);
  let done = 0;
  return function read(): Uint8Array {
    const bytes = withFile("read", path, () => buffer.subarray(0, readSync(file, buffer)));
    const bomEncoding = done === 0 && UTF16_BOMS[bytes.toString("hex", 0, 2)];
    if (bomEncoding) decoder = new TextDecoder(bomEncoding);
    done += bytes.length;
    progress.show(() => `${Math.round(done / 1e6)}${size > 0 ? ` of ${Math.round(size / 1e6)}` : ""} MB`);
    // The core checks UTF-8 itself, and so can name the line.
    if (decoder.encoding === "utf-8") return bytes;
    const text = decoder.decode(bytes, { stream: bytes.length > 0 });
    return text === "" && bytes.length > 0 ? read() : Buffer.from(text);
  };
}

function createOffsetLookup(timeZone: string | undefined): (time: number) => number {
  if (timeZone === undefined) return () => 0;
  const format = withUsageError(
    () => new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }),
    "--time-zone must be a name such as Europe/Paris",
  );
  const offsets = new Map<number, number>();
  return (time) => {
    const quarter = Math.floor(time / QUARTER_MS);
    if (!offsets.has(quarter)) {
      const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(time)) ?? [];
      offsets.set(quarter, (sign === "-" ? -60_000 : 60_000) * (60 * Number(hours) + Number(minutes)));
    }
    return offsets.get(quarter) as number;
  };
}
