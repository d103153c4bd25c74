// What the DOM helper and the React hook add to a list's update.
import { watchList } from "penchant/dom";
import { useRanked } from "penchant/react";
import { createElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { createItems, createVisits } from "./items.js";
import { createTrainedProfile } from "./ranking.js";
import { compareTimes } from "./timing.js";

/** Mutation observers have run by then. */
const flushMicrotasks = () => Promise.resolve().then();

function mountDomList(profile) {
  const list = document.body.appendChild(document.createElement("ul"));
  let rows = [];
  if (profile) watchList(profile, list, { ranked: () => rows });
  return (next) => {
    rows = profile ? profile.rank(next) : next.map((item) => ({ item }));
    list.replaceChildren(
      ...rows.map(({ item }) => Object.assign(document.createElement("li"), { textContent: item.title })),
    );
    return flushMicrotasks();
  };
}

function mountReactList(profile) {
  const root = createRoot(document.body.appendChild(document.createElement("div")));
  function List({ next }) {
    const { rows, ref } = useRanked(profile, next);
    return createElement("ul", { ref }, ...rows.map(({ item }) => createElement("li", { key: item.url }, item.title)));
  }
  return (next) => {
    flushSync(() => root.render(createElement(List, { next })));
    return flushMicrotasks();
  };
}

/** Milliseconds to draw a new list, without Penchant and with it, after 10,000 visits. */
export async function interfaces({ lengths }) {
  const profile = await createTrainedProfile(createVisits(10_000));
  const contenders = {
    "DOM alone": mountDomList(),
    "with rank and watchList": mountDomList(profile),
    "React alone": mountReactList(),
    "with useRanked": mountReactList(profile),
  };
  const rows = [];
  for (const length of lengths)
    rows.push({ items: length, ...(await compareTimes(contenders, () => createItems(length), 30)) });
  return rows;
}
