/** An item as a reader found it. */
export interface SourceItem extends Omit<Entry, "published" | "related"> {
  /** Identifies the item in the report: a file path, or a position such as "line 3". */
  location: string;
  /** Candidates for the publication date, the most reliable first. */
  dates: string[];
  /** Only pages of a site have it. */
  content?: PageContent;
}

/** The input of crates/lab/src/related.rs. `links` and `next` are indices into `Source.items`. */
export interface PageContent {
  headings: string;
  body: string;
  links: number[];
  next?: number;
}

/** An item as the catalogue writer takes it. */
export interface Entry {
  id?: string;
  url?: string;
  title?: string;
  text?: string;
  tags?: string[];
  vector?: number[];
  /** Unix milliseconds. */
  published?: number;
  /** A language tag, such as "pt-BR". */
  lang?: string;
  popularity?: number;
  group?: string;
  image?: string;
  /** The other fields of a JSON item, by their original names. */
  fields?: Record<string, unknown>;
  /** Pairs of an entry's index and a weight in (0, 1], in descending order of weight. */
  related?: [number, number][];
}

/** A page, item or date that was not used. */
export interface Omission {
  location: string;
  reason: string;
  detail?: string;
}

export interface Source {
  items: SourceItem[];
  /** The names that the source declares for its site. */
  siteNames: string[];
  omissions: Omission[];
  warnings: string[];
}

/** The writer reads no more of an item's text. */
export const MAX_TEXT_LENGTH = 1000;
