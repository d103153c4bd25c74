// State that all elements on a page share: the visitor's profile, the catalogues, and the page watcher.
import { watchPage } from "../dom/page.js";
import { isErrorPage, isNoIndexPage } from "../dom/page-kind.js";
import { resolveUrl } from "../dom/read.js";
import type { Sink } from "../dom/sink.js";
import type { Catalogue, Item } from "../types.js";
import { loadCatalogue, open, type VisitorProfile } from "./core.js";

/** A connected element. */
export interface View {
  host: HTMLElement;
  catalogue: Catalogue;
  isRelated: boolean;
  limit: number;
  /** Whether the pointer or the keyboard focus is in the element. */
  isInUse(): boolean;
  getItems(): Item[];
  /** Recommends again, without the items in `exclude`. `precedingLimit` is the sum of the earlier views' limits. */
  render(profile: VisitorProfile, exclude: Item[], precedingLimit: number): void;
  /** Updates the reasons, and leaves the rows in place. */
  refreshReasons(profile: VisitorProfile): void;
}

const catalogues = new Map<string, Promise<Catalogue>>();
const views = new Set<View>();
let profilePromise: Promise<VisitorProfile> | undefined;
let profile: VisitorProfile | undefined;
let emptyProfilePromise: Promise<VisitorProfile> | undefined;
let hasConsent = false;
let stopWatching: (() => void) | undefined;
/** The URL that the views were last rendered for. */
let renderedUrl = "";
/** The number of events in the profile at its latest change. */
let eventCount = 0;
/** True from a wipe, in any tab, until the next route. This page's pending visit and list must not be stored then. */
let isWiped = false;
/** True from a restore out of the back/forward cache until the profile has caught up. */
let isRestored = false;

/** Loads each catalogue once. A failed load is retried by the next call. */
export function ensureCatalogue(relativeUrl: string): Promise<Catalogue> {
  const url = new URL(relativeUrl, document.baseURI).href;
  const loading = catalogues.get(url) ?? loadCatalogue(url);
  catalogues.set(url, loading);
  loading.catch(() => catalogues.delete(url));
  return loading;
}

/** Opens the visitor's profile. Without `consent` it is in memory, and IndexedDB is not opened. */
export function ensureProfile(consent: boolean): Promise<VisitorProfile> {
  if (profilePromise && consent === hasConsent) return profilePromise;
  hasConsent = consent;
  profilePromise = Promise.resolve(profilePromise).then(async (previous) => {
    profile = undefined;
    if (previous && consent) {
      profile = previous;
      await previous.startStoring();
    } else {
      await previous?.close();
      profile = await open({ storage: consent ? "indexeddb" : "memory" });
      profile.subscribe(onProfileChange);
    }
    eventCount = profile.status.events;
    return profile;
  });
  return profilePromise;
}

/** Opens a profile that never learns, and so recommends the same to every visitor. */
export function ensureEmptyProfile(): Promise<VisitorProfile> {
  emptyProfilePromise ??= open({ name: "empty", storage: "memory" });
  return emptyProfilePromise;
}

/** Returns a catalogue's item as it is stored. The absolute URL lets `forget({ site })` and rules cover it. */
function toStoredItem(item: Item): Item {
  return { ...item, url: resolveUrl(item.url)?.href, isPublic: true };
}

export const sink: Sink = {
  learn(event) {
    if (isWiped) return;
    if (event.type !== "list") return profile?.learn({ ...event, item: toStoredItem(event.item) });
    return profile?.learn({ ...event, items: event.items.map(toStoredItem) });
  },
};

/** Renders `view`, and watches the page while any view is registered. Returns a function that unregisters it. */
export function registerView(view: View): () => void {
  views.add(view);
  renderedUrl = location.href;
  stopWatching ??= startWatching();
  renderViews();
  return () => {
    views.delete(view);
    // A view that is registered again in the same task does not end the visit.
    setTimeout(() => {
      if (views.size > 0) return;
      stopWatching?.();
      stopWatching = undefined;
    });
  };
}

/** Returns the items that any view displays. */
export const getDisplayedItems = () => [...views].flatMap((view) => view.getItems());

/** Renders every view, so that no two share an item. A view that is in use keeps its rows, unless `force` is set. */
export function renderViews({ force = false } = {}): void {
  // The consent has changed, and the element that changed it renders all views once the next profile is open.
  if (!profile) return;
  // A crashed core recommends nothing, so the displayed rows stay.
  if (profile.status.problem?.code === "crashed") return;
  const compareDocumentOrder = (a: View, b: View) =>
    a.host.compareDocumentPosition(b.host) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
  // Related views choose first, since few items suit them.
  const ordered = [...views].sort((a, b) => Number(b.isRelated) - Number(a.isRelated) || compareDocumentOrder(a, b));
  const frozenViews = ordered.filter((view) => !force && view.getItems().length > 0 && view.isInUse());
  const taken = frozenViews.flatMap((view) => view.getItems());
  let precedingLimit = 0;
  for (const view of ordered) {
    if (frozenViews.includes(view)) {
      view.refreshReasons(profile);
    } else {
      view.render(profile, taken, precedingLimit);
      taken.push(...view.getItems());
    }
    precedingLimit += view.limit;
  }
}

/** Resolves to the profile that the latest `ensureProfile` call opened. */
export const getProfile = () => profilePromise as Promise<VisitorProfile>;

/** Records a dislike of `item`, and resolves to a function that erases it. */
export async function dislikeItem(item: Item): Promise<() => Promise<void>> {
  const stored = toStoredItem(item);
  const since = Date.now();
  await (await getProfile()).learn({ type: "dislike", item: stored });
  return async () => {
    const current = await getProfile();
    const entries = await current.history({ url: stored.url as string, since });
    const ids = entries.filter(({ type }) => type === "dislike").map(({ id }) => id);
    // Erasing the only event is no wipe.
    eventCount = 0;
    if (ids.length > 0) await current.forget({ event: ids });
    renderViews({ force: true });
  };
}

export async function forgetVisitor(): Promise<void> {
  isWiped = true;
  await (await getProfile()).forget({ everything: true });
  // The visitor may have consented once, and withdrawn the consent since.
  if (!hasConsent && (await indexedDB.databases()).some(({ name }) => name === "penchant:default")) {
    const stored = await open();
    await stored.forget({ everything: true }).finally(() => stored.close());
  }
  renderViews({ force: true });
}

function onProfileChange(): void {
  const previousCount = eventCount;
  eventCount = profile?.status.events ?? 0;
  const wasWiped = previousCount > 0 && eventCount === 0;
  isWiped ||= wasWiped;
  renderViews({ force: wasWiped || isRestored });
  isRestored = false;
}

function startWatching(): () => void {
  const stopPageWatcher = watchPage(sink, { item: onVisitStart });
  // After Back, the pointer and the focus are still on the link that was opened, which would hold the old rows.
  const onPageShow = (event: PageTransitionEvent) => {
    isRestored = event.persisted;
  };
  addEventListener("pageshow", onPageShow);
  return () => {
    removeEventListener("pageshow", onPageShow);
    stopPageWatcher();
  };
}

/** Runs once for each page or route. Returns the item to learn: only a catalogue proves that a page is published. */
function onVisitStart(): Item | undefined {
  if (renderedUrl !== location.href) {
    renderedUrl = location.href;
    renderViews({ force: true });
    isWiped = false;
  }
  if (isErrorPage() || isNoIndexPage()) return undefined;
  return [...views].map((view) => view.catalogue.find(location.href)).find(Boolean);
}
