// Classifies the current page, so that `watchPage` stores no account, sign-in, search, error or noindex page.
import { tidy } from "./read.js";

const PAGE_CHROME = `nav, aside, footer, dialog, [role=navigation], [role=dialog], [role=banner], [role=contentinfo],
  header:not(main *, article *)`;
const CREDENTIAL_FIELDS = `input:is([type=password], [autocomplete*=password i], [autocomplete*=one-time-code i],
  [autocomplete*=cc- i])`;
const CONTENT_MARKUP = `meta[property="og:type"]:is([content^=article], [content*=product], [content^=video]),
  [itemtype$=Product], [itemtype$=Article], [itemtype$=Posting]`;
const CONTENT_SCHEMA_TYPE = /"@type"\s*:\s*\[?\s*"\w*(Product|Article|Posting|Recipe)"/;

/** Path segments and titles that name a private or search page wherever they occur, with separators removed. */
const PRIVATE_NAME = new RegExp(
  `^(?:${[
    "(?:my|your|user|customer)?accounts?|(?:my|your)(?:orders?|profile|settings|cart|basket|details|page)",
    "(?:wp)?(?:log|sign)(?:in|on|out|off|up)|(?:wp)?admin|(?:reset|forgot|change)password|passwordreset",
    "checkout|orderhistory|shopping(?:cart|bag|basket)|inbox|(?:site|catalog)?search(?:results?)?",
    "(?:mein)?(?:kunden)?konto|anmelden|anmeldung|warenkorb|kasse|suche|(?:mon)?compte|connexion|panier|recherche",
    "(?:mi)?cuenta|iniciarsesi[oó]n|carrito|buscar|(?:minha)?conta|carrinho|accedi|carrello|inloggen|zoeken",
    "ログイン|マイページ|検索結果|登录|我的账户|搜索结果|로그인|вход|личныйкабинет|корзина|поиск",
  ].join("|")})$`,
);
/** Names that are also subjects of articles, and so count only as the first path segment. */
const PRIVATE_ROOT_NAME =
  /^(?:me|my|user|profile|settings|preferences|dashboard|orders?|cart|basket|billing|invoices?|payments?|messages|notifications|register|password|o?auth|verify)$/;
/** Segments after one of these name a subject, as in `/docs/login`. */
const CONTENT_DIRECTORY =
  /^(?:docs?|documentation|guides?|manual|ref|reference|api|help|wiki|blog|posts?|articles?|news|topics|tutorials?)$/;
const LOCALE_SEGMENT = /^(?!me$|my$)[a-z]{2}(?:[-_][a-z]{2})?$/i;
const TITLE_SEPARATOR = /\s[-–—/]\s|[|｜·•›»]|:\s/;
const ERROR_TITLE = /^(?:error ?)?(?:40[134]|410|50[0-3])?(?: ?(?:error|(?:page |file )?not found|forbidden))?[.!]?$/i;
/** Parameters that always hold a query. */
const QUERY_PARAMETER = /^(?:q|query|search(?:[-_]?(?:query|term|text))?)$/i;
/** Parameters that hold a query if the title repeats their value. */
const POSSIBLE_QUERY_PARAMETER = /^(?:[ksq]|query|search\w*|keywords?|terms?|text)$/i;

const normalizeName = (text: string) => text.toLowerCase().replace(/\.\w+$|[\s_-]/g, "");

/** Whether the server answered the current URL with an error status, or with something other than HTML. */
export function isErrorPage(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const hasErrorStatus = navigation?.responseStatus >= 400 && navigation.name === location.href;
  return hasErrorStatus || !document.contentType.includes("html");
}

/** Whether a robots `<meta>` element says `noindex` or `none`. */
export function isNoIndexPage(): boolean {
  const elements = document.querySelectorAll<HTMLMetaElement>("meta[name=robots i], meta[name=googlebot i]");
  return [...elements].some(({ content }) => /\bnoindex\b|(^|,)\s*none\b/i.test(content));
}

/** Whether the page's main content displays a password, one-time code or payment card field. */
export function hasCredentialForm(): boolean {
  const fields = [...document.querySelectorAll(CREDENTIAL_FIELDS)];
  return fields.some((field) => field.getClientRects().length > 0 && !field.closest(PAGE_CHROME));
}

function hasContentMarkup(): boolean {
  if (document.querySelector(CONTENT_MARKUP)) return true;
  const scripts = [...document.querySelectorAll('script[type="application/ld+json"]')];
  return scripts.some((script) => CONTENT_SCHEMA_TYPE.test(script.textContent));
}

/** Whether the page is an account, sign-in, checkout, search, error or `noindex` page. */
export function shouldSkipPage(): boolean {
  if (isErrorPage() || isNoIndexPage() || hasCredentialForm()) return true;

  // A hash route, such as "#/account?tab=1", continues the path.
  const [route = "", routeQuery = ""] = /^#[/!]/.test(location.hash) ? location.hash.slice(2).split("?") : [];
  const segments = `${location.pathname}/${route}`
    .split("/")
    .filter((segment) => segment && !LOCALE_SEGMENT.test(segment))
    .map(normalizeName);
  const contentIndex = segments.findIndex((segment) => CONTENT_DIRECTORY.test(segment));
  const routingSegments = contentIndex < 0 ? segments : segments.slice(0, contentIndex);
  if (PRIVATE_ROOT_NAME.test(segments[0] ?? "") || routingSegments.some((name) => PRIVATE_NAME.test(name))) return true;

  const titles = [document.title, document.querySelector("h1")?.textContent].map((text) => tidy(text).toLowerCase());
  const isContent = hasContentMarkup();
  const isQuery = ([name, value]: [string, string]) =>
    QUERY_PARAMETER.test(name) ||
    (POSSIBLE_QUERY_PARAMETER.test(name) && titles.some((title) => title.includes(tidy(value).toLowerCase())));
  const parameters = [...new URLSearchParams(`${location.search}&${routeQuery}`)].filter(([, value]) => value.trim());
  if (!isContent && parameters.some(isQuery)) return true;

  const names = titles.map((title) => title.split(TITLE_SEPARATOR)[0].trim()).filter(Boolean);
  const isSkippedName = (name: string) =>
    ERROR_TITLE.test(name) || name.startsWith("search results for") || PRIVATE_NAME.test(normalizeName(name));
  return !isContent && contentIndex < 0 && names.some(isSkippedName);
}
