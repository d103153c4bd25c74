// Hosts and paths that are known to be public. Written for Penchant by a language model.
// A path that can also hold private content, such as a repository or a gist, must not be listed.

const splitList = (text: string) => text.trim().split(/\s+/);

/** Publishers whose every page outside the account sections is public. */
const PUBLISHERS = splitList(`
  apnews.com reuters.com bbc.com bbc.co.uk cnn.com nbcnews.com cbsnews.com abcnews.go.com foxnews.com npr.org pbs.org
  aljazeera.com dw.com france24.com cbc.ca abc.net.au nytimes.com washingtonpost.com wsj.com latimes.com usatoday.com
  theguardian.com telegraph.co.uk independent.co.uk dailymail.co.uk ft.com economist.com bloomberg.com cnbc.com
  forbes.com fortune.com businessinsider.com axios.com politico.com theatlantic.com newyorker.com time.com vox.com
  slate.com propublica.org theconversation.com espn.com wired.com arstechnica.com theverge.com techcrunch.com
  engadget.com gizmodo.com zdnet.com cnet.com theregister.com tomshardware.com technologyreview.com spectrum.ieee.org
  lwn.net nature.com science.org scientificamerican.com newscientist.com nationalgeographic.com smithsonianmag.com
  quantamagazine.org phys.org space.com sciencedaily.com nasa.gov britannica.com allrecipes.com seriouseats.com
  bbcgoodfood.com spiegel.de zeit.de sueddeutsche.de faz.net tagesschau.de heise.de lemonde.fr lefigaro.fr liberation.fr
  elpais.com elmundo.es lanacion.com.ar folha.uol.com.br g1.globo.com publico.pt corriere.it repubblica.it nos.nl nu.nl
  meduza.io habr.com news.yahoo.com news.yahoo.co.jp nhk.or.jp asahi.com nikkei.com news.sina.com.cn thepaper.cn
  developer.mozilla.org developer.apple.com developer.android.com learn.microsoft.com docs.python.org doc.rust-lang.org
  docs.rs cppreference.com w3.org rfc-editor.org`);

/** Hosting services whose sites, one label below the name, have no access control. */
const STATIC_HOSTS = splitList("github.io readthedocs.io blogspot.com neocities.org bearblog.dev hashnode.dev");

/** For sites that mix public and private pages: the hosts, with their subdomains, and the public paths. */
const PUBLIC_PATHS: [hosts: string, path: RegExp][] = [
  ["wikipedia.org wiktionary.org wikivoyage.org wikibooks.org wikisource.org fandom.com", /^\/wiki\/(?!Special:)/],
  ["stackoverflow.com stackexchange.com superuser.com serverfault.com askubuntu.com mathoverflow.net", /^\/questions/],
  ["youtube.com", /^\/(watch$|shorts\/|@)/],
  ["reddit.com", /^\/r\/\w+(\/comments\/|\/(hot|new|top|best)?\/?$|$)/],
  ["news.ycombinator.com", /^\/item$/],
  ["lobste.rs", /^\/s\//],
  ["github.com", /^\/(trending|topics|explore)(\/|$)/],
  ["arxiv.org", /^\/(abs|pdf|html)\//],
  ["substack.com", /^\/p\/[a-z]+-[a-z]+/],
  ["medium.com dev.to", /^(\/(?!me\/|p\/)[^/]+)?\/\w+(-\w+){2,}$/],
  ["npmjs.com crates.io pypi.org", /^\/(package|crates|project)\//],
  ["imdb.com", /^\/(title|name|chart)\//],
  ["goodreads.com", /^\/(book|author|list)\/show\//],
  ["amazon.com amazon.co.uk amazon.de amazon.fr amazon.es amazon.it amazon.ca amazon.co.jp amazon.in", /\/(dp|zgbs)\//],
  ["ebay.com ebay.co.uk ebay.de etsy.com", /^\/(itm|listing|market)\//],
];

/** Feeds that depend on the account, but list only public items. */
const PUBLIC_FEEDS = /^((www|m)\.youtube\.com\/(feed\/subscriptions)?|(www\.|old\.)?reddit\.com\/)$/;

const publishers = new Set(PUBLISHERS);
const publicPaths = new Map(PUBLIC_PATHS.flatMap(([hosts, path]) => splitList(hosts).map((host) => [host, path])));

/** Returns `host` and each of its parent domains. */
export const getHostSuffixes = (host: string) =>
  host.split(".").map((_, index, labels) => labels.slice(index).join("."));

export function isKnownPublicUrl({ hostname, pathname }: URL): boolean {
  const suffixes = getHostSuffixes(hostname);
  if (STATIC_HOSTS.includes(suffixes[1] ?? "")) return true;
  return suffixes.some((suffix) => publishers.has(suffix) || publicPaths.get(suffix)?.test(pathname));
}

export const isKnownPublicFeed = ({ hostname, pathname }: URL) => PUBLIC_FEEDS.test(hostname + pathname);
