// Moves an export's text out of the core and into it, a slice at a time.
import { inOption } from "../check.js";
import { PenchantError } from "../error.js";
import type { Task } from "../generated/core.js";
import { encode } from "../packer.js";
import type { ImportReport, Profile } from "../types.js";
import { addSlices, SLICE_BYTES } from "../yield.js";
import { splitOption } from "./options.js";
import type { CoreCall, Session } from "./session.js";

/** Just under the longest string that Chromium and Node can hold. */
const MAX_EXPORT_LENGTH = 500_000_000;
/** Past the longest line that the core accepts. */
const MAX_SLICE_LENGTH = 33 << 20;

export function createTransferMethods(session: Session): Pick<Profile, "export" | "import" | "previewImport"> {
  /** Returns a call that parses `text` and passes it to the core's `method`. */
  function createImportCall(text: string, method: "importFrom" | "previewImport"): CoreCall<Task<ImportReport>> {
    if (typeof text !== "string") inOption.fail("an export", "a string");
    return (core, wasm) => async () => {
      const buffer = new wasm.ImportBuffer();
      await addSlices(buffer, sliceLines(text), (lines) => buffer.readLines(lines));
      const report = await core[method](buffer)();
      const values = Object.fromEntries(report.values.map(([key, value]) => [key, value ?? null]));
      return { ...report, values, stored: core.status().durable };
    };
  }

  return {
    export: (options) =>
      session.read((core) => {
        const builder = new ExportBuilder();
        const [note, others] = splitOption(options ?? {}, "note");
        const task = core.exportTo(
          (line: string) => builder.addLine(line),
          others,
          inOption.checkString(note, "note") ?? "",
        );
        return () => task().then(() => builder.build());
      }),

    import: async (text) => session.write(createImportCall(text, "importFrom")),
    previewImport: async (text) => session.read(createImportCall(text, "previewImport")),
  };
}

/** Joins the lines of an export. */
export class ExportBuilder {
  #text = "";
  #pendingLines: string[] = [];
  #length = 0;

  /** It must not throw, because the core cannot propagate the error. */
  addLine(line: string): void {
    this.#length += line.length;
    // Lines are joined in batches, because a million separate strings cause long garbage collections.
    if (this.#length > MAX_EXPORT_LENGTH || this.#pendingLines.push(line) < 1000) return;
    this.#text += this.#pendingLines.join("");
    this.#pendingLines = [];
  }

  build(): string {
    if (this.#length <= MAX_EXPORT_LENGTH) return this.#text + this.#pendingLines.join("");
    throw new PenchantError("too-large", "an export holds at most 500 million characters; forget old activity first");
  }
}

/** Yields whole lines as UTF-8. Each slice is valid until the next one. */
function* sliceLines(text: string): Iterable<Uint8Array> {
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = Math.min(text.indexOf("\n", start + SLICE_BYTES) + 1 || text.length, start + MAX_SLICE_LENGTH);
    yield encode(text.slice(start, end));
  }
}
