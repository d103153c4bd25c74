/** Small pages of our own, in the shape of the real sites. */

export const html = (title, body, head = "") =>
  `<!doctype html><html><head><meta charset="utf-8"><title>${title}</title>${head}</head><body>${body}</body></html>`;

export const article = ({ title, text = "" }, body = "", head = "") =>
  html(
    title,
    `<main><h1>${title}</h1><p>Body text.</p>${body}</main>`,
    `<meta name="description" content="${text}">${head}`,
  );

/** Keeps a page out of the back/forward cache. */
export const UNCACHEABLE =
  "<script>onunload = () => {}; navigator.locks.request('x', () => new Promise(() => {}))</script>";

const page = (url, title, text) => ({ url: `https://${url}`, title, text });

/** Gives a page a URL that proves it published without its content. */
export const withPermalink = (page) => ({ ...page, url: page.url.replace(/\/(\w+)$/, "/blog/about-$1") });

export const BAKING = [
  page("crumb.example/starter", "How to feed a sourdough starter", "Flour, water and wild yeast for sourdough bread."),
  page(
    "loaves.example/crust",
    "Baking sourdough bread with a crisp crust",
    "Steam, a hot oven and well proofed dough.",
  ),
  page(
    "ovenside.example/rye",
    "Rye sourdough bread for beginners",
    "A dense loaf from rye flour and a lively starter.",
  ),
  page("millers.example/flour", "Which flour makes the best sourdough loaf", "Protein, hydration and bread dough."),
];

/** Ten results for "weekend ideas". Only the eighth is about baking, and nothing in BAKING is on its site. */
export const WEEKEND = [
  page("motors.example/track", "Track days for your first sports car", "Tyres, brakes and racing lines."),
  page("links.example/golf", "Nine holes of golf before lunch", "Short courses with friendly greens."),
  page("stage.example/opera", "Cheap opera tickets this season", "Standing room and rehearsals."),
  page("pixels.example/games", "Video games to finish in two days", "Short adventures on any console."),
  page("rails.example/trips", "Scenic railway trips", "Window seats through the mountains."),
  page("threads.example/knit", "Knit a scarf in an afternoon", "Chunky wool and big needles."),
  page("stars.example/sky", "Stargazing without a telescope", "Planets and meteor showers."),
  page("hearth.example/bread", "Bake your first sourdough bread", "A starter, flour and a hot oven make a fine loaf."),
  page("paddle.example/kayak", "Rent a kayak on the river", "Calm water for new paddlers."),
  page("attic.example/market", "Flea markets worth an early start", "Furniture, records and old maps."),
];

export const googleUrl = (query) => `https://www.google.com/search?${new URLSearchParams({ q: query })}`;

export const googleRow = ({ url, title, text, href = url }) => `
  <div class="MjjYud"><div class="Ww4FFb" data-hveid="x">
    <a href="${href}"><h3>${title}</h3><cite>${new URL(url).origin}</cite></a><div class="VwiC3b">${text}</div>
  </div></div>`;

/** Google's layout, with an ad on top and a widget after the second result. */
export function google(results, { rowHeight = 45, extra = "" } = {}) {
  const rows = results.map(googleRow);
  rows.splice(
    2,
    0,
    '<div class="related-question-pair"><div class="Ww4FFb"><a href="https://faq.example/"><h3>WIDGET</h3></a></div></div>',
  );
  const ad = '<div data-text-ad><div class="Ww4FFb"><a href="https://ads.example/"><h3>AD</h3></a></div></div>';
  const style = `<style>body{margin:20px 0 0 100px}h3{display:inline;margin:0}.Ww4FFb{height:${rowHeight}px}</style>`;
  return html("Google", `<input name="q"><div id="rso">${ad}${rows.join("")}</div><p>Next</p>${extra}`, style);
}

/** The titles of the organic results that are not hidden, top down. */
export const titles = (page, selector = "h3") =>
  page.$$eval(selector, (all) =>
    all
      .filter((title) => title.checkVisibility({ visibilityProperty: true }))
      .map((title) => title.textContent)
      .filter((title) => !/^(AD|WIDGET)$/.test(title)),
  );

export const hackerNews = (stories, first = 1) =>
  html(
    "HN",
    `<table>${stories
      .map(
        (
          { url, title },
          index,
        ) => `<tr class=athing><td><span class=rank>${index + first}.</span><td><span class=titleline>
          <a href="${url}">${title}</a></span><tr><td><td class=subtext>${index} points<tr class=spacer>`,
      )
      .join("")}<tr><td><td>More</table>`,
  );
