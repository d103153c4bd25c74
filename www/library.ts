// The demo's "site": a search engine and a feed that know nothing about the user.
import MiniSearch from "minisearch";
import type subjects from "./subjects.json";

export type Subject = keyof typeof subjects;

export interface Entry {
  url: string;
  title: string;
  text: string;
  tags: string[];
  subject: Subject;
}

export interface Library {
  entries: Entry[];
  search(query: string): Entry[];
  /** A mix of all subjects. It depends only on `edition`. */
  feed(edition: number): Entry[];
}

const MAX_SEARCH_RESULTS = 100;
const SUBJECT_ROTATION_PER_EDITION = 7;
const FEED_ENTRIES_PER_SUBJECT = 30;

export const getSite = (entry: Entry) => entry.url.split("/")[0];

/** Maps "guitars" and "guitar" to one term. It is applied to queries and documents, so stems need not be words. */
const stemPlural = (word: string) =>
  word
    .toLowerCase()
    .replace(/([^s])s$/, "$1")
    .replace(/ie$/, "y")
    .replace(/(ss|x|ch|sh|o)e$/, "$1");

export async function loadLibrary(): Promise<Library> {
  const entries: Entry[] = await (await fetch("entries.json")).json();
  const index = new MiniSearch({
    fields: ["title", "text"],
    processTerm: stemPlural,
    searchOptions: { boost: { title: 2 } },
  });
  index.addAll(entries.map((entry, id) => ({ ...entry, id })));
  const bySubject = [...new Set(entries.map((entry) => entry.subject))].map((subject) =>
    entries.filter((entry) => entry.subject === subject),
  );

  return {
    entries,
    search(query) {
      const whole = index.search(query);
      const hits = whole.length > 0 ? whole : index.search(query, { prefix: true });
      return hits.slice(0, MAX_SEARCH_RESULTS).map(({ id }) => entries[id]);
    },
    feed: (edition) =>
      Array.from({ length: FEED_ENTRIES_PER_SUBJECT }, (_, turn) =>
        bySubject.map((_, index) => {
          const own = bySubject[(index + edition * SUBJECT_ROTATION_PER_EDITION) % bySubject.length];
          return own[(edition * FEED_ENTRIES_PER_SUBJECT + turn) % own.length];
        }),
      ).flat(),
  };
}
