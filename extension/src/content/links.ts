import type { Item } from "penchant/slim";
import { EXCLUDED_URL } from "../cards/patterns.js";
import { readLinkTitle } from "../cards/text.js";
import { ContentTree } from "../cards/tree.js";
import { getDestination } from "../sites/links.js";

const MAX_LINKS = 500;
/** Shorter link texts are mostly menus and buttons. Counting bytes allows for Chinese and Japanese. */
const MIN_TITLE_BYTES = 16;

/** Links that perform an action, advertise, or lead to a person or to this page in another language. */
const NON_CONTENT_LINK = `[role=button], [download], [hreflang], [rel~=sponsored], [rel~=author], [rel~=license],
  [rel~=tag], [rel~=me], [href*="#comment" i]`;
/** Regions that `ContentTree` keeps, because a card may be in one. An article's own header is content. */
const NON_CONTENT_REGION = `header:not(article *, main *, section *, li *),
  :is([class*=byline i], [class*=share i], [class*=social i], [class*=newsletter i]):not(body, :has(h1, main))`;
/** Comment pages, legal pages and a wiki's administrative pages. */
const NON_CONTENT_URL =
  /\/comments?(\.php)?([/?]|$)|\/(privacy|terms|legal|cookies)([_-](policy|notice|of[_-]use|of[_-]service))?(\.\w+|\/)?$|\/(Special|File|Help|Talk|Template|Template_talk|Category|Wikipedia):/i;

/** Returns the page's links to other content, each once, with its longest text as the title. */
export function readLinks(): Item[] {
  const page = new URL(location.href);
  const canonical = document.querySelector<HTMLLinkElement>("link[rel=canonical]")?.href;
  const tree = new ContentTree(document);
  const titles = new Map<string, string>();
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a[href]")) {
    const url = getDestination(link.href, page)?.href.split("#")[0];
    if (!url || url === page.href.split("#")[0] || url === canonical) continue;
    if (EXCLUDED_URL.test(url) || NON_CONTENT_URL.test(url) || link.matches(NON_CONTENT_LINK)) continue;
    if (link.closest(NON_CONTENT_REGION) || !tree.getNode(link) || !link.checkVisibility()) continue;
    const title = readLinkTitle(link);
    const isDescriptive = new TextEncoder().encode(title).length >= MIN_TITLE_BYTES && !/^www\.|:\/\//.test(title);
    if (isDescriptive && title.length > (titles.get(url)?.length ?? 0)) titles.set(url, title);
    if (titles.size === MAX_LINKS) break;
  }
  return [...titles].map(([url, title]) => ({ url, title }));
}
