/** Each is also the name of the optional permission that it needs. */
export type ImportSource = "history" | "bookmarks";

export interface ImportProgress {
  state: "running" | "stopped" | "done";
  /** The number of processed pages, of `total`. `skipped` of them were not stored. */
  done: number;
  total: number;
  skipped: number;
  /** The time of the last processed page. */
  reached: number;
  /** Why it stopped. */
  problem?: string;
}

export type Imports = Partial<Record<ImportSource, ImportProgress>>;

export function readImports(): Promise<Imports> {
  return chrome.storage.local.get<Imports>(["history", "bookmarks"]);
}

export function saveImport(source: ImportSource, progress: ImportProgress | undefined): Promise<void> {
  return progress ? chrome.storage.local.set({ [source]: progress }) : chrome.storage.local.remove(source);
}
