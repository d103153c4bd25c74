// The app that react.test.js renders on the server and hydrates in the browser.
import { createElement as h, StrictMode, useState } from "react";
import { open } from "../../dist/index.js";
import { useProfile, useRanked } from "../../dist/react.js";
import { unseen } from "../packaging/apps/page/scenario.js";

function List({ given }) {
  const [{ items, name, query, learn }, setState] = useState({ items: unseen });
  const opened = useProfile(open, { name });
  const profile = given ?? opened;
  // Fresh copies on every render, as from a search that is not memoised.
  const { rows, ref } = useRanked(profile, structuredClone(items), { ordered: false, query, learn });
  globalThis.app = { profile, rows, change: (changes) => setState((state) => ({ ...state, ...changes })) };
  return h(
    "ol",
    { ref },
    rows.map(({ item }) => h("li", { key: item.url }, h("button", { type: "button" }, item.title))),
  );
}

export const app = (given) => h(StrictMode, null, h(List, { given }), h("p", null, h("input")));
