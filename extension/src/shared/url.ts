/** Parses `text`. Returns undefined unless it is an http or https URL. */
export function parseWebUrl(text: string | null | undefined, base?: URL): URL | undefined {
  const url = text ? URL.parse(text, base) : null;
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

/** Returns the host of a URL or of a bare host name, in lower case and punycode. */
export function getHost(text: string | null | undefined): string | undefined {
  const host = text ? parseWebUrl(text.includes("://") ? text : `https://${text}`)?.hostname : undefined;
  return host && /^[\w.:[\]-]+$/.test(host) ? host.replace(/\.$/, "") : undefined;
}

/** Like `getHost`, without a leading "www.". */
export function getSiteName(text: string | null | undefined): string | undefined {
  return getHost(text)?.replace(/^www\./, "");
}

/** Returns the URL that opens a stored page. An imported profile may contain other schemes, which are dropped. */
export const getLink = (page: { link?: string } | undefined) => parseWebUrl(page?.link)?.href;
