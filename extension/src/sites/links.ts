import { getHost, parseWebUrl } from "../shared/url.js";

function decodeBase64Url(text: string): string {
  const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)));
}

/** Engines' redirects, by host and path, each with a function that decodes the destination without a request. */
const REDIRECTS: [RegExp, (url: URL) => string | null | undefined][] = [
  [
    /^(\w+\.)?google\.[a-z.]+\/(url|goto|scholar_url)$/,
    (url) => url.searchParams.get("url") || url.searchParams.get("q"),
  ],
  [
    /\bbing\.com\/ck\/a$/,
    (url) => new URL(decodeBase64Url(url.searchParams.get("u")?.slice(2) ?? ""), url.origin).href,
  ],
  [/\bduckduckgo\.com\/l\/$/, (url) => url.searchParams.get("uddg")],
  [/^r\.search\.yahoo\.com\//, (url) => decodeURIComponent(/\/RU=([^/]+)/.exec(url.pathname)?.[1] ?? "")],
  [/\bbaidu\.com\/link$|^nourl\.ubs\.baidu\.com\/|\byandex\.[a-z.]+\/clck\//, () => undefined],
  [/\bsearch\.brave\.com\/go\//, () => undefined],
];

/** Returns a link's destination, or undefined if it is an opaque redirect. */
export function getDestination(href: string | null | undefined, page: URL): URL | undefined {
  const url = parseWebUrl(href, page);
  const decode = url && REDIRECTS.find(([pattern]) => pattern.test(url.hostname + url.pathname))?.[1];
  if (!decode) return url;
  try {
    const destination = parseWebUrl(decode(url));
    return destination?.href === `${url.origin}/` ? undefined : destination;
  } catch {
    return undefined; // The encoding is invalid, so the caller falls back to the displayed host.
  }
}

/** On results from these sites Google prints a count of comments or followers in place of the URL. */
const NAMED_SITES = /^(reddit|quora|youtube|facebook|instagram|linkedin|tiktok|medium|x)(\s·|$)/i;

/** Returns the host in a displayed URL such as "https://example.com › docs" or "Reddit · r/rust". */
export function parseDisplayedHost(text: string): string | undefined {
  const displayed = /^(https?:\/\/)?([\p{L}\d-]+\.)+\p{L}{2,}(?=$|[\s/›])/u.exec(text)?.[0];
  const name = NAMED_SITES.exec(text)?.[1];
  return getHost(displayed ?? (name && `${name}.com`));
}
