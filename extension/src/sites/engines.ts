import type { Layout, Site } from "./site.js";

const google = {
  list: "#center_col, #search, #rso",
  skip: "[data-text-ad], #tads, #bottomads, .related-question-pair, [data-initq], .g-blk, g-scrolling-carousel",
  link: 'a:has(h3), a[role=presentation]:has([role=heading][aria-level="3"]), a.UBFage, a.cz3goc',
  title: 'a h3, a [role=heading][aria-level="3"]',
  text: '.VwiC3b, .ITZIwc, [data-sncf="1"]',
  shownSite: "cite, .VuuXrf, .ob9lvb",
} satisfies Partial<Layout>;

const yahoo: Layout = {
  list: "#web",
  result: "ol > li:has(> .algo)",
  skip: ".searchCenterTopAds, .searchCenterBottomAds",
  link: "a:has(h3), h3 a",
  title: "h3",
  text: ".compText",
  omit: "h3 > a > span",
};

/** SearXNG runs on any host, so the hosts come from the preferences. */
export const searxng: Site = {
  name: "SearXNG",
  hosts: [],
  pages: String.raw`/search\b|[?&]q=`,
  query: ["q"],
  queryField: "input[name=q]",
  blocklistName: "searx",
  engine: true,
  crossParents: true,
  layouts: [{ list: "#urls", result: "article.result", skip: ".result-images", link: "h3 a", text: ".content" }],
};

const engines: Site[] = [
  {
    name: "Google",
    hosts: ["google.*"],
    pages: String.raw`^/search\b`,
    query: ["q"],
    crossParents: true,
    paging: { parameter: "start", first: 0 },
    categories: {
      videos: "[?&](udm=7|tbm=vid)(&|$)",
      images: "[?&](udm=2|tbm=isch)(&|$)",
      news: "[?&](udm=12|tbm=nws)(&|$)",
    },
    layouts: [
      { ...google, result: ".vt6azd, .Ww4FFb" },
      // A fallback by structure, in case the generated class names change.
      { ...google, result: ":is([data-hveid], [data-rpos], .g):has(a h3):has(cite)" },
      // The News tab. On the first tab the same cards are a widget, and the layouts above find the results.
      {
        list: google.list,
        result: "[data-news-cluster-id]",
        skip: "[data-text-ad], #tads, #bottomads, g-scrolling-carousel",
        link: "a[href]",
        title: "[role=heading]",
        text: "[role=heading] + div:not(:has([data-ts]))",
        category: "news",
      },
      { list: "#main", result: ':scope > div:has(a[href^="/url?"] h3)', link: "a:has(h3)", title: "h3" },
    ],
  },
  {
    name: "Google Scholar",
    hosts: ["scholar.google.*"],
    pages: String.raw`^/scholar\b`,
    query: ["q", "as_q"],
    paging: { parameter: "start", first: 0 },
    crossParents: true,
    layouts: [
      {
        list: "#gs_res_ccl",
        result: ".gs_r.gs_or",
        link: "h3 a",
        title: "h3 a, h3 > span[id]",
        text: ".gs_rs",
      },
    ],
  },
  {
    name: "Bing",
    hosts: ["*.bing.com"],
    pages: String.raw`^/search\b`,
    query: ["q"],
    crossParents: true,
    paging: { parameter: "first", first: 1 },
    layouts: [
      {
        list: "#b_results",
        result: "li.b_algo",
        skip: ".b_ad, .b_ans, .b_algo:has(.b_adSlug)",
        link: "h2 a, .b_algoheader > a",
        title: "h2",
        text: ".b_caption p, p[class*=b_lineclamp], .b_algoSlug",
        omit: ".algoSlug_icon",
        shownSite: "cite",
      },
    ],
  },
  {
    name: "DuckDuckGo HTML",
    blocklistName: "duckduckgo",
    hosts: ["html.duckduckgo.com", "lite.duckduckgo.com", "duckduckgo.com"],
    pages: String.raw`^/(html|lite)\b`,
    query: ["q"],
    queryField: "input[name=q]",
    crossParents: true,
    layouts: [
      { list: "#links", result: ".result", skip: ".result--ad", link: "a.result__a", text: ".result__snippet" },
      {
        list: "table:has(a.result-link)",
        result: "tr:has(a.result-link)",
        tail: "tr:not(:has(a.result-link, form), .result-sponsored)",
        skip: ".result-sponsored",
        link: "a.result-link",
        text: ".result-snippet",
        number: "td:first-child",
      },
    ],
  },
  {
    name: "DuckDuckGo",
    hosts: ["*.duckduckgo.com"],
    pages: String.raw`^/\?(.*&)?q=`,
    query: ["q"],
    layouts: [
      {
        list: "ol.react-results--main, [data-testid=mainline] > ol",
        result: "li[data-layout=organic]",
        link: "h2 a",
        text: "[data-result=snippet]",
      },
    ],
  },
  {
    name: "Brave",
    hosts: ["search.brave.com", "safe.search.brave.com"],
    pages: String.raw`^/search\b`,
    query: ["q"],
    hydrationMs: 100,
    paging: { parameter: "offset", first: 0, perPage: 20 },
    layouts: [
      {
        list: "#results",
        result: ".snippet[data-type=web]",
        link: "a[href]",
        title: ".title",
        text: ".generic-snippet .content, .snippet-description, .description",
        shownSite: "cite.snippet-url, cite",
      },
    ],
  },
  {
    name: "Startpage",
    hosts: ["*.startpage.com"],
    pages: String.raw`^/(sp|do|rvd)/\w*search\b`,
    query: ["query", "q"],
    queryField: "input[name=query], input#q",
    hydrationMs: 0,
    layouts: [
      {
        list: "#main, .w-gl, .w-bg",
        result: ":is(.w-gl, .w-bg) > .result, .w-gl__result",
        link: "a.result-link, a:has(h2)",
        title: "h2, h3",
        text: ".description, .w-gl__description",
      },
    ],
  },
  {
    name: "Ecosia",
    hosts: ["ecosia.org"],
    pages: String.raw`^/search\b`,
    query: ["q"],
    hydrationMs: 0,
    paging: { parameter: "p", first: 0, perPage: 10 },
    layouts: [
      {
        list: ".mainline, [data-test-id=mainline]",
        result:
          "div:has(> article:is(.web-result, [data-test-id=organic-result]):only-of-type), article.web-result:not(:only-of-type)",
        link: "a.result__link, a:has(h2)",
        title: "h2",
        text: "[data-test-id=web-result-description]",
      },
    ],
  },
  {
    name: "Kagi",
    hosts: ["kagi.com"],
    categories: { all: "" },
    pages: String.raw`^(/html)?/search\b`,
    query: ["q"],
    crossParents: true,
    layouts: [
      {
        list: "main, #main",
        result: ".sri-group, .search-result:not(.sri-group *)",
        skip: ".widgetItem, ._0_provider-content",
        link: "a._ext_ub_t, h3 a",
        text: ".__sri-desc",
      },
    ],
  },
  {
    name: "Yahoo! JAPAN",
    blocklistName: "yahooJapan",
    hosts: ["search.yahoo.co.jp"],
    pages: String.raw`^/search\b`,
    query: ["p"],
    crossParents: true,
    paging: { parameter: "b", first: 1 },
    layouts: [
      {
        list: "#contents",
        result: ".sw-CardBase:has(.Algo)",
        link: "a:has(h3)",
        title: "h3",
        text: ".sw-Card__summary",
      },
      yahoo,
    ],
  },
  {
    name: "Yahoo",
    hosts: ["*.search.yahoo.com", "search.yahoo.*"],
    pages: String.raw`^(/\w+)?/search\b`,
    query: ["p", "q"],
    crossParents: true,
    paging: { parameter: "b", first: 1 },
    layouts: [yahoo],
  },
  {
    name: "Yandex",
    hosts: ["yandex.*", "ya.ru"],
    pages: String.raw`^/(search|yandsearch)\b`,
    query: ["text"],
    paging: { parameter: "p", first: 0, perPage: 10 },
    layouts: [
      {
        list: "#search-result",
        result: ":scope > li:has(.Organic, .organic)",
        skip: 'li[data-fast="2"], li:has(a[href*="//yabs.yandex."])',
        adLabels: ["Промо", "Реклама", "Ad", "Promo", "Reklam"],
        link: "a.OrganicTitle-Link, a:has(h2), h2 a",
        title: "h2",
        text: ".OrganicText, .organic__text",
        shownSite: ".Path b",
      },
    ],
  },
  {
    name: "Baidu",
    hosts: ["baidu.com"],
    pages: String.raw`^/(s|baidu)\b`,
    query: ["wd", "word"],
    paging: { parameter: "pn", first: 0 },
    layouts: [
      {
        list: "#content_left",
        result: ":scope > .result.c-container",
        adLabels: ["广告"],
        link: "h3 a",
        urlAttribute: "mu",
        text: "[data-module=abstract], .c-abstract, [class*=content-right]",
        shownSite: ".cosc-source-text, .c-showurl",
      },
    ],
  },
  {
    name: "Mojeek",
    hosts: ["mojeek.*"],
    pages: String.raw`^/search\b`,
    query: ["q"],
    paging: { parameter: "s", first: 1 },
    crossParents: true,
    layouts: [{ list: ".results, ul.results-standard", result: "ul.results-standard > li", link: "h2 a", text: "p.s" }],
  },
];

export const searchEngines: Site[] = engines.map((site) => ({ ...site, engine: true }));
