import type { Recalled } from "penchant/slim";
import { getLink, getSiteName } from "../shared/url.js";
import { count } from "./words.js";

/** A remembered page's title, as a link where its address can be opened. */
export function PageLink({ page, children }: { page: { link?: string } | undefined; children: string }) {
  const href = getLink(page);
  return href ? (
    <a class="title" href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  ) : (
    <span class="title">{children}</span>
  );
}

export const titleOf = (page: { title?: string | null; url?: string | null } | undefined) =>
  page?.title || getSiteName(page?.url) || "Untitled";

/** A page that `recall` found, and under it where and when it was read. */
export function Hit({ hit }: { hit: Recalled }) {
  const details = [
    getSiteName(hit.item.url),
    new Date(hit.time).toLocaleDateString("en", { dateStyle: "medium" }),
    hit.visits > 1 && count(hit.visits, "visit"),
    hit.byMeaning && "related",
    !getLink(hit) && "its full address was not kept",
  ];
  return (
    <div class="label">
      <PageLink page={hit}>{titleOf(hit.item)}</PageLink>
      <small>{details.filter(Boolean).join(" · ")}</small>
    </div>
  );
}
