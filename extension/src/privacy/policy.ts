import type { Profile } from "penchant/slim";
import { getFingerprint } from "../shared/hash.js";
import type { Preferences } from "../shared/preferences.js";
import type { Refusal } from "../shared/refusal.js";
import { getHost, getSiteName, parseWebUrl } from "../shared/url.js";
import { getAllSites } from "../sites/index.js";
import { findListSite, isHostOf, type Site } from "../sites/site.js";
import { classifyPage, type Evidence } from "./publication.js";
import { getBundledRefusal } from "./sensitive-sites.js";

/** The key of a host in the set of hosts that have accounts. */
export const getAccountHostKey = (url: string) => getFingerprint(getSiteName(url) ?? "");

const MIN_PUBLISHED_SIBLINGS = 3;

const removeQuery = (url: string) => url.replace(/[?#].*/s, "");
const getDirectory = (url: string) => removeQuery(url).replace(/[^/]+\/?$/, "");

/** A page in the browser's history, the bookmarks or the profile. */
export type PageReference = { url: string } & Pick<Evidence, "title" | "listedTitles">;

interface HostInfo {
  refusal: Refusal | undefined;
  /** The allow list has this exact host. */
  isAllowedByName: boolean;
  sites: Site[];
}

/** Combines the user's settings, the bundled site lists and the publication rule. */
export class Policy {
  readonly sites: Site[];
  readonly #deniedSites: string[];
  /** A cache, because an import checks each host many times. */
  readonly #hosts = new Map<string, HostInfo>();

  constructor(
    private readonly preferences: Preferences,
    private readonly profile: Pick<Profile, "settings" | "onSites">,
    private readonly accountHosts: ReadonlySet<number>,
  ) {
    this.sites = getAllSites(preferences);
    this.#deniedSites = profile.settings.excludedSites;
  }

  /** Returns why nothing on the site of `url` may be stored. `url` may be a bare host. */
  getSiteRefusal(url: string): Refusal | undefined {
    const host = getHost(url);
    return host ? this.#getHostInfo(host).refusal : "local";
  }

  /** Like `getSiteRefusal`, for a result whose link may hide its destination. */
  getResultRefusal(url: string | null | undefined): Refusal | undefined {
    if (url) return this.getSiteRefusal(url);
    return this.preferences.allowOnly ? "not-allowed" : undefined;
  }

  /** Returns why the page at `href` must not be stored, or undefined if it is proved published. */
  getPageRefusal(href: string, evidence: Omit<Evidence, "url">): Refusal | undefined {
    const url = parseWebUrl(href);
    if (!url) return "local";
    const { refusal, sites, isAllowedByName } = this.#getHostInfo(url.hostname);
    if (refusal) return refusal;
    // The list pages of an opt-in site have content of their own, as a video with its sidebar does.
    const resultSites = sites.filter(({ optIn }) => !optIn);
    if (resultSites.some(({ engine }) => engine) || findListSite(resultSites, url)) return "search";
    const hostHasAccounts = evidence.hostHasAccounts || this.accountHosts.has(getAccountHostKey(href));
    const classification = classifyPage({ ...evidence, url, hostHasAccounts, isAllowedByName });
    return classification === "published" ? undefined : classification;
  }

  /**
   * Like `getPageRefusal`, for pages of which only the URL and title are known. They are evidence for each other: a
   * private page shows that its host has accounts, and several proved pages show that their directory is public.
   */
  getPageRefusals(pages: PageReference[]): (Refusal | undefined)[] {
    const refusals = pages.map(({ url, ...evidence }) => this.getPageRefusal(url, evidence));
    const privateHosts = new Set(
      pages.filter((_, index) => refusals[index] === "private-page").map(({ url }) => getSiteName(url)),
    );
    const publishedUrls = new Set(pages.filter((_, index) => !refusals[index]).map(({ url }) => removeQuery(url)));
    const publishedByDirectory = Map.groupBy(publishedUrls, getDirectory);
    return pages.map(({ url, ...evidence }, index) => {
      const refusal = refusals[index];
      if (!refusal && privateHosts.has(getSiteName(url)))
        return this.getPageRefusal(url, { ...evidence, hostHasAccounts: true });
      if (refusal !== "unproven" || privateHosts.has(getSiteName(url))) return refusal;
      const hasPublishedSiblings = (publishedByDirectory.get(getDirectory(url))?.length ?? 0) >= MIN_PUBLISHED_SIBLINGS;
      return hasPublishedSiblings ? this.getPageRefusal(url, { ...evidence, hasPublishedSiblings }) : refusal;
    });
  }

  /** Whether a link leads to something other than a search or an account page. */
  isContentLink(href: string): boolean {
    const refusal = this.getPageRefusal(href, { title: "" });
    return refusal !== "search" && refusal !== "private-page";
  }

  /** Returns the supported site that has a list page at `url`. */
  findListSite(url: URL): Site | undefined {
    return findListSite(this.#getHostInfo(url.hostname).sites, url);
  }

  #getHostInfo(hostname: string): HostInfo {
    let info = this.#hosts.get(hostname);
    if (!info) {
      info = this.#createHostInfo(hostname);
      this.#hosts.set(hostname, info);
    }
    return info;
  }

  #createHostInfo(hostname: string): HostInfo {
    const { allowOnly, allowedSites, searxngHosts } = this.preferences;
    const host = getHost(hostname);
    const isListedIn = (sites: string[]) => sites.length > 0 && this.profile.onSites(sites, [`https://${host}/`])[0];
    // Only the exact host overrides the bundled lists: allowing google.com must not allow mail.google.com.
    const isAllowedByName = [...allowedSites, ...searxngHosts].some((site) => getSiteName(site) === getSiteName(host));
    function getRefusal(): Refusal | undefined {
      if (!host) return "local";
      const bundledRefusal = isAllowedByName ? undefined : getBundledRefusal(host);
      return bundledRefusal ?? (allowOnly && !isListedIn(allowedSites) ? "not-allowed" : undefined);
    }
    return {
      refusal: host && isListedIn(this.#deniedSites) ? "denied" : getRefusal(),
      isAllowedByName,
      sites: this.sites.filter((site) => isHostOf(site, hostname)),
    };
  }
}
