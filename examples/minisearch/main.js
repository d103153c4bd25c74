import MiniSearch from "minisearch";
import { open } from "penchant";
import { watchList } from "penchant/dom";
import { pages } from "./pages.js";

const index = new MiniSearch({ fields: ["title", "text"], storeFields: ["url", "title", "text"] });
index.addAll(pages);
const profile = await open();
const [input, list] = document.querySelectorAll("input, ol");

let ranked = [];
watchList(profile, list, { ranked: () => ranked, query: () => input.value });
// The query is kept in the URL, so that Back restores the list.
input.value ||= new URLSearchParams(location.search).get("q") ?? "";
input.oninput = renderResults;
renderResults();

function renderResults() {
  const query = input.value;
  history.replaceState(null, "", `?q=${encodeURIComponent(query)}`);
  ranked = profile.rank(index.search(query), { query });
  list.replaceChildren(...ranked.map(({ item }) => renderRow(item)));
}

function renderRow({ url, title }) {
  const row = document.createElement("li");
  row.append(Object.assign(document.createElement("a"), { href: url, textContent: title }));
  return row;
}
