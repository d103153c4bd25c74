// Lists the HTML files of a directory, following symbolic links.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { withFile } from "../../files.js";
import type { Omission } from "../types.js";

/** Also bounds the walk when symbolic links lead to the same directories by many paths. */
const MAX_DIRECTORY_ENTRIES = 5_000_000;

export interface HtmlFile {
  /** Relative to the site's directory, with forward slashes. */
  path: string;
  realPath: string;
  isSymlinked: boolean;
}

/** Returns the files in sorted order. Appends the entries that cannot be read to `omissions`. */
export function listHtmlFiles(siteDirectory: string, omissions: Omission[]): HtmlFile[] {
  const root = withFile("read", siteDirectory, (path) => realpathSync(path));
  const files: HtmlFile[] = [];
  let entryCount = 0;

  function visitDirectory(directory: string, prefix: string, ancestors: string[]): void {
    const entries = readdirSync(directory, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
    for (const entry of entries) {
      if (entry.name.startsWith(".") || entry.name === "node_modules" || ++entryCount > MAX_DIRECTORY_ENTRIES) continue;
      const [path, isHtml] = [prefix + entry.name, /\.html?$/i.test(entry.name)];
      try {
        const realPath = entry.isSymbolicLink()
          ? realpathSync(join(directory, entry.name))
          : join(directory, entry.name);
        const type = entry.isSymbolicLink() ? statSync(realPath) : entry;
        if (type.isFile() && isHtml) files.push({ path, realPath, isSymlinked: realPath !== join(root, path) });
        else if (type.isDirectory() && !ancestors.includes(realPath))
          visitDirectory(realPath, `${path}/`, [...ancestors, realPath]);
      } catch (error) {
        // A broken link to a script or an image loses no page.
        const isAsset = !isHtml && /\.[a-z]\w*$/i.test(entry.name);
        if (!isAsset)
          omissions.push({ location: path, reason: "unreadable", detail: (error as NodeJS.ErrnoException).code });
      }
    }
  }

  withFile("read", siteDirectory, () => visitDirectory(root, "", [root]));
  if (entryCount > MAX_DIRECTORY_ENTRIES) throw new Error(`${siteDirectory} holds more than 5 million files`);
  return files;
}
