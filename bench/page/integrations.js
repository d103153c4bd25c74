// Times the element, the search box adapters and the React hooks, each beside the same feature built on the
// hand-written TF-IDF ranker. The baselines do not record impressions.
import { loadCatalogue, open } from "penchant";
import { personaliseDocSearch } from "penchant/docsearch";
import { personaliseComponentUI } from "penchant/pagefind";
import { useRanked, useRecommended } from "penchant/react";
import { createElement, useMemo } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { createItems, createVisits } from "./items.js";
import { TfIdfRanker } from "./tfidf.js";
import { compareTimes, measureMs } from "./timing.js";

const HISTORY_SIZE = 100;
const ROW_COUNT = 4;
const QUERY = "small animal";

function trainBaseline(history) {
  const ranker = new TfIdfRanker();
  for (const item of history) ranker.learn(item);
  return ranker;
}

async function trainBoth() {
  const events = createVisits(HISTORY_SIZE);
  const profile = await open({ storage: "memory" });
  await profile.learn(events);
  return { profile, ranker: trainBaseline(events.map(({ item }) => item)) };
}

/** Returns a function that renders `useRows(input)` as a list, and resolves once mutation observers have run. */
function mountList(useRows) {
  const root = createRoot(document.body.appendChild(document.createElement("div")));
  function List({ input }) {
    const { rows, ref } = useRows(input);
    const renderRow = ({ item }) =>
      createElement("li", { key: item.url }, createElement("a", { href: item.url }, item.title));
    return createElement("ul", { ref }, rows.map(renderRow));
  }
  return (input) => {
    flushSync(() => root.render(createElement(List, { input })));
    return Promise.resolve().then();
  };
}

export async function timeUseRanked(count) {
  const { profile, ranker } = await trainBoth();
  const baseline = mountList((list) => ({ rows: useMemo(() => ranker.rank(list), [list]) }));
  const penchant = mountList((list) => useRanked(profile, list));
  return compareTimes({ baseline, penchant }, () => createItems(count), 40);
}

export async function timeUseRecommended(count) {
  const { profile, ranker } = await trainBoth();
  const all = createItems(count);
  const catalogue = await loadCatalogue(all);
  const baseline = mountList((like) => ({ rows: useMemo(() => ranker.rank(all).slice(0, ROW_COUNT), [like]) }));
  const penchant = mountList((like) => useRecommended(profile, catalogue, { limit: ROW_COUNT, like }));
  return compareTimes({ baseline, penchant }, () => createItems(1)[0], 20);
}

/** From the engine's response to the ranked hits. */
export async function timeDocSearch(count) {
  const { profile, ranker } = await trainBoth();
  const hooks = personaliseDocSearch({}, { profile });
  const client = hooks.transformSearchClient({ search: async () => ({}) });
  const createHits = () =>
    createItems(count).map(({ url, title, text }) => ({ url, content: text, hierarchy: { lvl1: title } }));
  const convertHit = ({ url, content, hierarchy }) => ({ url, title: hierarchy.lvl1, text: content });
  const contenders = {
    baseline: async (hits) => ranker.rank(hits.map(convertHit)).map(({ from }) => hits[from]),
    penchant: (hits) => client.search({ requests: [{ query: QUERY }] }).then(() => hooks.transformItems(hits)),
  };
  return compareTimes(contenders, createHits, 200);
}

/** From the engine's response to the ranked results, with the fragments already fetched. */
export async function timePagefind(count) {
  const { profile, ranker } = await trainBoth();
  let results;
  const instance = { __pagefind__: { search: async () => ({ results }) }, on: (event, listener) => listener(event) };
  personaliseComponentUI({ instance, profile, rerankCount: count });
  function createResults() {
    results = createItems(count).map(({ url, title, text }) => ({
      data: async () => ({ url: url.replace(/^https:..[^/]+/, ""), excerpt: text, meta: { title } }),
    }));
  }
  async function baseline() {
    const fragments = await Promise.all(results.map((result) => result.data()));
    const list = fragments.map(({ url, excerpt, meta }) => ({ url, title: meta.title, text: excerpt }));
    return ranker.rank(list).map(({ from }) => results[from]);
  }
  return compareTimes({ baseline, penchant: () => instance.__pagefind__.search(QUERY) }, createResults, 200);
}

/** Stores a history for both implementations of "Read next", and returns a site's items as JSON. */
export async function prepareSite(count) {
  const all = createItems(count).map((item, index) => ({ ...item, url: `/page${index}` }));
  const history = all.slice(0, HISTORY_SIZE / 4);
  const profile = await open();
  await profile.forget({ everything: true });
  await profile.learn(history.map((item) => ({ type: "visit", item })));
  await profile.close();
  localStorage.history = JSON.stringify(history);
  return JSON.stringify(all);
}

/** On a fresh page: from adding the script to the first rows. */
export function timeElement() {
  return measureMs(async () => {
    document.body.innerHTML = '<penchant-next catalogue="/catalogue.bin"></penchant-next>';
    const script = document.head.appendChild(Object.assign(document.createElement("script"), { src: "/penchant.js" }));
    await new Promise((resolve) => script.addEventListener("load", resolve));
    const { shadowRoot } = document.body.firstChild;
    await new Promise((resolve) => {
      new MutationObserver(() => shadowRoot.querySelector("a") && resolve()).observe(shadowRoot, {
        childList: true,
        subtree: true,
      });
    });
  });
}

export function timeElementBaseline() {
  return measureMs(async () => {
    const all = await (await fetch("/items.json")).json();
    const rows = trainBaseline(JSON.parse(localStorage.history)).rank(all).slice(0, ROW_COUNT);
    const renderRow = ({ item }) =>
      Object.assign(document.createElement("a"), { href: item.url, textContent: item.title });
    document.body.append(...rows.map(renderRow));
  });
}
