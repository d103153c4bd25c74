/// <reference lib="esnext.disposable" preserve="true" />
// The public types. Those that the core reads or writes as they are come from Rust.
import type * as Core from "./generated/core.js";
import type {
  Decision,
  HistoryEntry,
  InterestOptions,
  Recalled,
  RecallOptions,
  Rule,
  Settings,
  Team,
  Trial,
} from "./generated/core.js";

export type { Decision, HistoryEntry, InterestOptions, Recalled, RecallOptions, Rule, Settings, Team, Trial };

/** What Penchant reads from an item. Other fields are ignored. Identity is `id`, else `url`, else `title`. */
export interface Item {
  id?: string | number | null;
  /** Absolute, relative, or only a host. */
  url?: string | null;
  title?: string | null;
  text?: string | null;
  tags?: readonly string[] | null;
  /** Your own embedding, used in place of a meaning pack. All in one list must have the same length. */
  vector?: ArrayLike<number> | null;
  /** The search engine's own score, where higher is better. Anything but a finite number is ignored. Not stored. */
  score?: unknown;
  /** When it came out: Unix milliseconds, a `Date` or ISO 8601. Anything else is ignored. Not stored. */
  published?: unknown;
  /** `true` if anyone can open `url` without signing in. The URL is then stored in clear, and always has a `link`. */
  isPublic?: unknown;
  /** In a catalogue: a count of sales or views. Anything but a number from 0 up is ignored. Not stored. */
  popularity?: unknown;
  /** In a catalogue: variants share this string or number, and get one row between them. Not stored. */
  group?: unknown;
}

export interface Timed {
  /** Unix milliseconds. Default: now. */
  time?: number;
}

interface Keyed extends Timed {
  /** Events of one type with the same key are one event: clicks add up and the longest dwell wins. */
  key?: string;
}

export interface VisitEvent<T = Item> extends Keyed {
  type: "visit";
  item: T;
  /** Time really spent. A quick bounce lowers the weight; omitting it is neutral. */
  dwellMs?: number | null;
  /** The search that led here. */
  query?: string | null;
  /** The weight in plain visits, above 0 and up to 100: for example 3 for a cart and 8 for a purchase. */
  weight?: number;
}

export interface ListEvent<T = Item> extends Keyed {
  type: "list";
  /** In the order shown. */
  items: readonly T[];
  /** Positions in `items`, from 0. */
  clicked: readonly number[];
  /** Parallel to `clicked`. */
  dwellMs?: readonly (number | null)[] | null;
  query?: string | null;
  /** The host of the page that showed it. `forget({ site })` and `excludedSites` then cover the list. */
  site?: string | null;
  /** Whether the order meant something. Default: true. */
  ordered?: boolean;
  /** How many rows were on screen. Default: all. */
  seen?: number;
  /** Parallel to `items`: each row's `from`, when the order shown was Penchant's. */
  from?: readonly number[];
  /** Parallel to `items`: each row's `team`, when the list was interleaved. */
  teams?: readonly (Team | null | undefined)[];
}

export interface VerdictEvent<T = Item> extends Keyed {
  type: "like" | "dislike";
  item: T;
}

export type LearnEvent<T = Item> = VisitEvent<T> | ListEvent<T> | VerdictEvent<T>;

export interface Stored {
  /** True when it is safely on disk; false when it lives only in memory, or was not learned (paused, excluded). */
  stored: boolean;
}

export interface Ranked<T = Item> {
  item: T;
  /** The incoming position. */
  from: number;
  /** The chance that the person opens this item from this list. */
  probability: number;
  /** Present when a rule blocks the item. Such rows come last. */
  blocked?: true;
  /** Present when the item's content clearly matches one of the person's interests. Its site does not count. */
  fits?: true;
  /** With `interleave`: the order that picked this row. Absent where both agreed. */
  team?: Team;
}

/** One cause of a move. `effect` is its share of the item's log-odds: above 0 lifts, below 0 sinks. */
export type Reason = Exclude<RecommendReason, { kind: "related" | "new" | "explore" }>;

/** A `Reason`, or one of the three that only `recommend` gives. */
export type RecommendReason = { effect: number } & Core.Cause;

export interface Explained<T = Item> extends Ranked<T> {
  /** Largest effect first. Empty when the item moved only because others did. */
  reasons: Reason[];
}

export type RuleTarget = Omit<Rule, "action">;

export interface Weighted {
  label: string;
  /** A share of the person's attention, from 0 to 1. */
  weight: number;
}

export interface Interest extends Weighted {
  id: string;
  /** True when the person typed it. */
  added: boolean;
}

export interface Topic extends Weighted {
  id: string;
  /** The id of the broader topic, if this is a narrow one. */
  parent?: string;
}

export interface Summary {
  /** Heaviest first, like `sites` and `words`. */
  interests: Interest[];
  sites: Weighted[];
  words: Weighted[];
  /** The whole tree, with a meaning pack; else empty. A "raise" rule adds a topic and a "lower" rule mutes it. */
  topics: Topic[];
}

export interface HistoryOptions<T = Item> extends Core.HistoryOptions {
  /** Only events with this item, each with only the matching rows. */
  item?: T;
}

/** Conditions combine: `{ site, since }` forgets that site from then on. `since` is inclusive, `until` is not. */
export interface Forget<T = Item> extends Core.Forget {
  /** Rows that are the same item as this one. */
  item?: T;
}

/** What an import did, or would do. */
export interface ImportReport extends Omit<Core.Report, "values">, Stored {
  /** The keys of `profile.values` that changed. `null` means removed. */
  values: Record<string, string | null>;
}

export type ProblemCode =
  | "no-wasm"
  | "crashed"
  | "no-storage"
  | "storage-blocked"
  | "storage-lost"
  | "storage-full"
  | "storage-deleted"
  | "newer-data"
  | "damaged-data"
  | "cap-reached";

export interface Status {
  /** Where events go now. */
  storage: "indexeddb" | "memory";
  events: number;
  bytes: number;
  /** Whether the browser may delete the profile to free space. See `preventEviction`. */
  evictable: boolean;
  /** What went wrong around Penchant, and what would fix it. */
  problem?: { code: ProblemCode; message: string };
}

/** A loaded meaning pack. Profiles may share one. */
export interface Meaning {
  readonly dimensions: number;
}

/** Items to recommend from. Profiles may share one. */
export interface Catalogue<T = Item> {
  readonly size: number;
  /** The item of the page at `url`, with or without its host, `.html` or `index.html`. */
  find(url: string): T | undefined;
  /** Frees its memory. It cannot be used afterwards. */
  close(): void;
}

export interface RankOptions extends Core.RankOptions {
  /** Items that are in this catalogue are ranked by the signals that it learned from the site's log. */
  catalogue?: Catalogue<unknown> | null;
}

export interface CatalogueOptions<T = Item> {
  /** Indexes items by meaning. A file from `penchant index` needs none. */
  meaning?: Meaning;
  /** Reads items of another shape. */
  toItem?: (source: T) => Item;
}

export interface RecommendOptions<T = Item, C = T> extends Core.RecommendOptions {
  /** Requests items related to this one, or to these, such as a cart. They need not be in the catalogue. */
  like?: T | readonly T[] | null;
  /** Items to leave out, with their variants. */
  exclude?: readonly T[] | null;
  /** Only items for which this returns a truthy value are recommended. */
  filter?: ((item: C) => unknown) | null;
}

export interface Recommended<T = Item> {
  item: T;
  /** The chance that the person opens this item from this list. */
  probability: number;
  /** The main reason first. Empty if nothing in particular speaks for the item. */
  reasons: RecommendReason[];
}

/** What a group, or one person, likes more than others do. A weight of 1 is a main interest. */
export interface Group {
  name: string;
  people: number;
  words: Record<string, number>;
  tags?: Record<string, number>;
  sites?: Record<string, number>;
  /** Pairs of a position in the file's `items` and a weight. */
  favourites?: [number, number][];
}

export interface Favourite extends Item {
  /** How many people opened it. */
  people: number;
}

/** What `penchant groups` writes. A summary from `share` is the same, with one group and no items. */
export interface GroupsFile {
  penchant: "groups";
  version: 1;
  groups: Group[];
  items?: Favourite[];
  /** How many times anyone opened anything, counting each person once for each item. */
  openings?: number;
}

export interface OpenOptions<T = Item> extends Core.CoreOptions {
  /** Profiles with different names share nothing. Default: "default". */
  name?: string;
  /** Default: "indexeddb". */
  storage?: "indexeddb" | "memory";
  meaning?: Meaning;
  /** A groups file: parsed, as text, as bytes, or its URL. */
  groups?: GroupsFile | string | URL | Response | ArrayBuffer | ArrayBufferView;
  /** Reads items of another shape. */
  toItem?: (source: T) => Item;
}

export interface Profile<T = Item> {
  readonly status: Status;
  readonly settings: Settings;
  readonly rules: Rule[];
  /** Your own settings, from `setValues`. */
  readonly values: Record<string, string>;

  /** Learns one event or many, all or none. */
  learn(events: LearnEvent<T> | readonly LearnEvent<T>[]): Promise<Stored>;
  /** Every item exactly once, best first. Learns nothing. */
  rank<U extends T>(items: readonly U[], options?: RankOptions): Ranked<U>[];
  /** `rank`, with the reasons. */
  explain<U extends T>(items: readonly U[], options?: RankOptions): Explained<U>[];
  /** The best of a whole catalogue: nothing already opened, no repeats, and each interest in its turn. Learns nothing. */
  recommend<U>(catalogue: Catalogue<U>, options?: RecommendOptions<NoInfer<U> | T, NoInfer<U>>): Recommended<U>[];
  /** P(u|d), or P(u|d,q) with a query. 0.5 when nothing is known. */
  interest(item: T, options?: InterestOptions): number;
  /** Each item's deciding rule and its like or dislike, for showing buttons as pressed. */
  decisions(items: readonly T[]): Decision[];

  summary(): Promise<Summary>;
  /** Newest first. */
  history(options?: HistoryOptions<T>): Promise<HistoryEntry[]>;
  /**
   * Pages that the person opened, the best first: by words in any order, begun or mistyped, and with a pack by meaning.
   * An empty query gives those that they are likeliest to return to.
   */
  recall(query?: string, options?: RecallOptions): Promise<Recalled[]>;
  trial(): Trial;

  /** The groups given to `open`, the most alike first. `resemblance` is from -1 to 1. */
  resembles(): { name: string; people: number; resemblance: number }[];
  /** Favourites of the groups that the person resembles, not yet opened, best first. Default limit: 10. */
  unread(options?: Core.UnreadOptions): Favourite[];
  /** A summary to read and pass on: recurring words and tags, with no history, URLs or queries. */
  share(options?: { name?: string }): Promise<string>;
  /** Leans toward a summary, or the group called `name`, until the person's own history outweighs it. Not stored. */
  startFrom(file: GroupsFile | string | undefined, name?: string): void;
  /** Every one of `summaries`, the one that holds most about `subject` first. A score of 0 means nothing. */
  whoKnows(
    subject: string,
    summaries: readonly (GroupsFile | string)[],
  ): { name: string; from: number; score: number }[];

  addInterest(text: string): Promise<Stored>;
  /** Drops an added interest, or stops learning from the events behind a learned one. `undo` reverses either. */
  removeInterest(id: string): Promise<Stored & { undo(): Promise<Stored> }>;
  /** Replaces any rule for the same target. */
  setRules(rules: Rule | readonly Rule[]): Promise<Stored>;
  removeRules(targets: RuleTarget | readonly RuleTarget[]): Promise<Stored>;
  configure(settings: Partial<Settings>): Promise<Stored>;
  /** Sets your own settings, which exports carry and imports merge key by key. `null` removes a key. */
  setValues(values: Record<string, string | null>): Promise<Stored>;
  /** Changes the pack and relearns from the log. */
  setMeaning(meaning: Meaning | undefined): Promise<void>;

  /** Resolves to the number of events removed or cut. Rejects if the stored copy could not be changed. */
  forget(what: Forget<T>): Promise<{ forgotten: number }>;
  /** Resolves to the number that `forget` would give. It changes nothing. */
  countForget(what: Forget<T>): Promise<number>;
  /** Hides what `forget` would remove from the model and all readers, but keeps it stored. `null` releases all. */
  quarantine(what: Omit<Forget<T>, "everything" | "everywhere"> | null): Promise<Stored>;
  /** For each of `urls`, whether it is on one of `sites`, as `forget`, rules and `excludedSites` decide it. */
  onSites(sites: readonly string[], urls: readonly string[]): boolean[];
  /** For each of `urls`, a key that is the same for every spelling of its page, the stored one included. */
  pageKeys(urls: readonly string[]): string[];
  /** For each of `urls`, its registrable domain by the Public Suffix List, or "" if it has no host. */
  registrableDomains(urls: readonly string[]): string[];
  /** `import` gives `note` back: any text of up to 64 MiB. */
  export(options?: Core.ExportOptions & { note?: string }): Promise<string>;
  /** Merges an export. A truncated, corrupted or newer one is refused whole. */
  import(text: string): Promise<ImportReport>;
  /** Resolves to what `import` would. It changes nothing. */
  previewImport(text: string): Promise<ImportReport>;

  /** Moves a memory profile into IndexedDB, merging with what is there: call it once the visitor consents. */
  startStoring(): Promise<Stored>;
  /** Asks the browser never to evict this site's storage, and resolves to whether it agreed. */
  preventEviction(): Promise<boolean>;
  /** Calls `listener` after each change, in this tab or another, and when `status` reports a new problem. Returns a function that stops it. */
  subscribe(listener: () => void): () => void;
  close(): Promise<void>;
}
