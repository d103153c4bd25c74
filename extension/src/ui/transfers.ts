import { PART_LENGTH } from "../shared/messages.js";
import { background } from "./remote.js";

export async function exportProfile(options: { only?: "rules" }): Promise<string> {
  let text = "";
  for (;;) {
    const part = await background.exportPart(text.length, options);
    if (part === "") return text;
    text += part;
  }
}

/** Each call sends the text again, because the background may stop while the user reads the preview. */
async function sendExport(text: string): Promise<void> {
  for (let offset = 0; offset <= text.length; offset += PART_LENGTH) {
    await background.importPart(offset, text.slice(offset, offset + PART_LENGTH));
  }
}

export const previewImport = (text: string) => sendExport(text).then(() => background.previewImport());
export const importProfile = (text: string) => sendExport(text).then(() => background.finishImport());
