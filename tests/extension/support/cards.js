// Small pages of cards, in the shapes that sites without site data use.
import { build } from "esbuild";
import { root } from "../../support/index.js";
import { html, WEEKEND } from "./pages.js";

export const NEWS_URL = "https://gazette.example/";

/** The stories of WEEKEND on one site. Only the one at BAKING_INDEX is about baking. */
export const STORIES = WEEKEND.map(({ title, text }, index) => ({
  url: `${NEWS_URL}news/${1000 + index}-${title.toLowerCase().replaceAll(" ", "-")}`,
  title,
  text,
  author: ["Ada", "Bo", "Cy"][index % 3],
}));
export const BAKING_INDEX = 7;

export const getTitles = (...indices) => indices.map((index) => STORIES[index].title);

export const renderCard = ({ url, title, text, author }) =>
  `<article class="card" style="color:#333"><h3><a href="${url}">${title}</a></h3><p>${text}</p>` +
  `<a href="/author/${author.toLowerCase()}">${author}</a> <time>2 hours ago</time></article>`;

const HEAD = `<link rel="canonical" href="${NEWS_URL}"><meta property="og:title" content="The Gazette">
  <style>body { margin: 60px 0 0 100px } h3, p { margin: 0 } .card { height: 56px; font-size: 12px }</style>`;
const NAVIGATION = `<nav>${["World", "Sport", "Culture"].map((name) => `<a href="/${name}">${name}</a>`).join(" ")}</nav>`;

export const renderPage = (content, title = "The Gazette") => html(title, `${NAVIGATION}<main>${content}</main>`, HEAD);

export const renderFrontPage = (stories = STORIES, listStyle = "") =>
  renderPage(`<div id="list" style="${listStyle}">${stories.map(renderCard).join("\n")}</div>`);

/** Each renders `stories` into `#app`, and defines `setStories` to render others. */
const APPS = {
  "React, keyed by URL": getReactApp("story.url"),
  "React, keyed by index": getReactApp("index"),
  Vue: `
    import { createApp, h, ref } from "vue";
    const state = ref(stories);
    window.setStories = (next) => { state.value = next; };
    const card = ({ url, title, text }) => h("article", { key: url, class: "card" }, [h("h3", h("a", { href: url }, title)), h("p", text)]);
    createApp({ render: () => h("div", state.value.map(card)) }).mount("#app");`,
  Lit: `
    import { html, render } from "lit";
    import { repeat } from "lit/directives/repeat.js";
    const card = ({ url, title, text }) => html\`<article class="card"><h3><a href=\${url}>\${title}</a></h3><p>\${text}</p></article>\`;
    const root = app.attachShadow({ mode: "open" });
    window.setStories = (next) => render(html\`<div>\${repeat(next, ({ url }) => url, card)}</div>\`, root);
    setStories(stories);`,
  // As Polymer's dom-repeat does, it reuses its elements by index and updates their shadow trees in place.
  "Polymer-like": `
    customElements.define("story-card", class extends HTMLElement {
      constructor() {
        super();
        this.attachShadow({ mode: "open" }).innerHTML = "<style>:host { display: block }</style><h3><a> </a></h3><p> </p>";
      }
      set story({ url, title, text }) {
        this.shadowRoot.querySelector("a").href = url;
        this.shadowRoot.querySelector("a").firstChild.data = title;
        this.shadowRoot.querySelector("p").firstChild.data = text;
      }
    });
    const instances = [];
    window.setStories = (next) => {
      for (const removed of instances.splice(next.length)) app.removeChild(removed);
      next.forEach((story, index) => { (instances[index] ??= app.appendChild(document.createElement("story-card"))).story = story; });
    };
    setStories(stories);`,
};
export const APP_NAMES = Object.keys(APPS);

function getReactApp(key) {
  return `
    import { createElement as h } from "react";
    import { createRoot } from "react-dom/client";
    const root = createRoot(app);
    const card = (story, index) =>
      h("article", { key: ${key}, className: "card" }, h("h3", null, h("a", { href: story.url }, story.title)), h("p", null, story.text));
    window.setStories = (next) => root.render(h("div", null, next.map(card)));
    setStories(stories);`;
}

export async function renderApp(name, stories) {
  const contents = `const stories = ${JSON.stringify(stories)};${APPS[name]}`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    minify: true,
    write: false,
  });
  return renderPage(`<div id="app"></div><script>${outputFiles[0].text.replaceAll("</script", "<\\/script")}</script>`);
}

/** Returns the title and the state of each card that is visible, in document order, through open shadow roots. */
export const readCards = (page) =>
  page.evaluate(() => {
    const findHeadings = (root) =>
      [...root.querySelectorAll("*")].flatMap((element) =>
        element.shadowRoot ? findHeadings(element.shadowRoot) : element.matches("h3") ? element : [],
      );
    return findHeadings(document)
      .filter((heading) => heading.checkVisibility({ visibilityProperty: true }))
      .map((heading) => {
        const { outlineStyle, opacity } = getComputedStyle(heading.parentElement ?? heading.parentNode.host);
        return { title: heading.textContent, isMarked: outlineStyle === "solid", isDimmed: opacity < 1 };
      });
  });

export const readTitles = async (page) => (await readCards(page)).map(({ title }) => title);
export const readMarkedTitles = async (page) =>
  (await readCards(page)).flatMap(({ title, isMarked }) => (isMarked ? title : []));
