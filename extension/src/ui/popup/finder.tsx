import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { getLink } from "../../shared/url.js";
import { useApp, useLoaded } from "../app.js";
import { Empty } from "../parts.js";
import { Hit } from "../recalled.js";
import { background } from "../remote.js";

const SHOWN = 8;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

/** A search of the pages that the person has read. While it is empty, `children` are shown. */
export function Finder({ children }: { children: ComponentChildren }) {
  const { notify } = useApp();
  const [query, setQuery] = useState("");
  const box = useRef<HTMLInputElement>(null);
  const list = useRef<HTMLOListElement>(null);
  const hits = useLoaded(async () => (query ? background.recall(query, SHOWN) : undefined), [query]);

  function moveFocus(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (!step) return;
    const stops = [box.current, ...(list.current?.querySelectorAll("a") ?? [])];
    stops[stops.indexOf(event.target as HTMLInputElement) + step]?.focus();
    event.preventDefault();
  }

  /** Repeats the query, because the displayed hits may be one keystroke out of date. */
  async function openBest(event: Event) {
    event.preventDefault();
    const typed = box.current?.value.trim();
    const [best] = typed ? await background.recall(typed, SHOWN) : [];
    const url = getLink(best);
    if (url) await chrome.tabs.create({ url }).then(() => close());
    else if (best) notify({ text: "That page cannot be opened, because its full address was not kept." });
  }

  return (
    <>
      <form class="line finder" onSubmit={openBest} onKeyDown={moveFocus}>
        <input
          ref={box}
          type="search"
          aria-label="Find a page that you read"
          placeholder="Find a page that you read"
          maxLength={300}
          autofocus
          onInput={(event) => setQuery(event.currentTarget.value.trim())}
        />
      </form>
      {query ? (
        <main>
          {hits?.length === 0 && <Empty>No page that you read matches.</Empty>}
          <ol class="results found" ref={list} onKeyDown={moveFocus}>
            {hits?.map((hit) => (
              <li key={hit.item.id ?? hit.item.url}>
                <Hit hit={hit} />
              </li>
            ))}
          </ol>
        </main>
      ) : (
        children
      )}
    </>
  );
}
