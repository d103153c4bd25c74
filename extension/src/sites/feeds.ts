import type { Site } from "./site.js";

/** Sites that have both lists and content pages. */
export const feeds: Site[] = [
  {
    name: "Hacker News",
    hosts: ["news.ycombinator.com"],
    pages: String.raw`^/(news|newest|front|best|ask|show|shownew|active|classic|jobs|from)?(\?|$)`,
    paging: { parameter: "p", first: 1, perPage: 30 },
    layouts: [
      {
        list: "body",
        result: "tr.athing",
        tail: "tr:has(> .subtext), tr.spacer",
        link: ".titleline > a",
        author: "a.hnuser",
        number: ".rank",
      },
    ],
  },
  {
    name: "Lobsters",
    hosts: ["lobste.rs"],
    pages: String.raw`^/(\?|$|(page|newest|recent|active|top|t|domains|search)\b)`,
    query: ["q"],
    layouts: [{ list: "ol.stories", result: "li.story", link: "a.u-url", tags: "a.tag", author: "a.u-author" }],
  },
  {
    name: "old Reddit",
    hosts: ["*.reddit.com"],
    pages: String.raw`^(/(r|domain)/[^/?]+)?(/(hot|new|top|best|rising|controversial|search))?/?(\?|$)`,
    query: ["q"],
    paging: { parameter: "count", first: 0 },
    layouts: [
      {
        list: ".content[role=main], .search-result-listing",
        result: ".search-result-link",
        link: "a.search-title",
        text: ".search-result-body",
        tags: ".search-subreddit-link",
        author: "a.search-subreddit-link, a.author",
      },
      {
        list: "#siteTable",
        result: ".thing.link",
        skip: ".promoted",
        link: "a.title",
        tags: "a.subreddit, .linkflairlabel",
        author: "a.subreddit, a.author",
        number: ".rank",
      },
    ],
  },
  {
    name: "arXiv",
    hosts: ["*.arxiv.org"],
    pages: String.raw`^/(search|list)\b`,
    query: ["query", "terms-0-term"],
    layouts: [
      {
        list: "ol:has(> li.arxiv-result)",
        result: "li.arxiv-result",
        link: ".list-title a",
        title: "p.title",
        text: ".abstract-full",
        tags: ".tags .tag[data-tooltip]",
        omit: ".abstract-full a",
      },
      {
        list: "#dlpage, dl#articles",
        result: "dt",
        tail: "dd",
        link: 'a[href*="/abs/"]',
        title: ".list-title",
        text: "p.mathjax",
        tags: ".primary-subject",
        omit: ".descriptor",
        number: "a[name^=item]",
      },
    ],
  },
  {
    name: "Wikipedia",
    hosts: ["*.wikipedia.org"],
    pages: "[?&]search=",
    query: ["search"],
    paging: { parameter: "offset", first: 0 },
    layouts: [
      {
        list: "ul.mw-search-results",
        result: ":scope > li",
        link: ".mw-search-result-heading a",
        text: ".searchresult",
      },
    ],
  },
  {
    name: "Stack Overflow",
    hosts: ["*.stackoverflow.com"],
    pages: String.raw`^/(questions|search|unanswered)?/?(\?|$)|^/(questions|unanswered)/tagged/`,
    query: ["q"],
    queryField: "input[name=q]",
    layouts: [
      {
        list: "#mainbar, #questions",
        result: ".s-post-summary, .question-summary",
        link: "h3 a",
        text: ".s-post-summary--content-excerpt, .excerpt",
        tags: ".post-tag, .s-tag",
      },
    ],
  },
  {
    name: "YouTube",
    hosts: ["youtube.com"],
    pages: String.raw`^/(\?|$|(results|watch|hashtag|channel|feed/(subscriptions|trending|explore))\b|@)`,
    query: ["search_query"],
    optIn: true,
    layouts: [
      {
        result: [
          "ytd-rich-item-renderer, ytd-video-renderer, ytd-compact-video-renderer, ytd-grid-video-renderer",
          ":is(yt-lockup-view-model, ytm-shorts-lockup-view-model-v2):not(ytd-rich-item-renderer *)",
          "ytm-video-with-context-renderer",
        ].join(),
        // Pages that were visited earlier stay in the document, hidden.
        skip: "[hidden], ytd-ad-slot-renderer, ytd-in-feed-ad-layout-renderer",
        link: "h3 a[href], a[href]:has(h3)",
        title: "h3 #video-title, h3 a, a h3",
        text: ".metadata-snippet-text, .metadata-snippet-text-navigation",
        // The channel's name, because not every kind of card links to the channel.
        author:
          "ytd-channel-name #text, yt-content-metadata-view-model > div:first-child:not(:only-child) > span:first-child",
      },
    ],
  },
  {
    name: "Reddit",
    hosts: ["*.reddit.com"],
    pages: String.raw`^(/r/[^/?]+)?(/(hot|new|top|best|rising|controversial|search))?/?(\?|$)`,
    query: ["q"],
    optIn: true,
    layouts: [
      {
        result: "article:has(> shreddit-post)",
        tail: "hr",
        link: "a[slot=title], a[id^=post-title]",
        text: "[slot=text-body], shreddit-post-text-body",
        tags: ".flair-content",
        author: 'a[href*="/user/"]',
        authorPath: "^/r/[^/]+",
      },
    ],
  },
  {
    name: "GitHub",
    hosts: ["github.com"],
    pages: "^/(trending|topics/|collections/|explore|search)",
    query: ["q"],
    optIn: true,
    layouts: [
      {
        result: "article:has(:is(h1, h2, h3) > a), [data-testid=results-list] > div",
        link: ":is(h1, h2, h3) > a:last-of-type, .search-title a",
        text: "p, h3 + div",
        tags: "a.topic-tag, [itemprop=programmingLanguage]",
        authorPath: "^/[^/]+(?=/)",
      },
    ],
  },
];
