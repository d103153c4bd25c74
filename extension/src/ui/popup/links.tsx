import type { ReportedRow } from "../../shared/results.js";
import { getSiteName } from "../../shared/url.js";
import { useLoaded } from "../app.js";
import { Empty } from "../parts.js";
import { background, tab } from "../remote.js";
import { reasonInWords } from "../words.js";

/** The unread `cards`, or else the page's unread links, that fit the person's interests. The page cannot see them. */
export function Links({ tabId, cards }: { tabId: number; cards?: ReportedRow[] }) {
  const links = useLoaded(async () => {
    const items = cards
      ? [...new Map(cards.map(({ item }) => [item.url, item])).values()]
      : await tab(tabId).readLinks();
    return background.getFittingLinks(items);
  });
  return (
    <>
      <div class="summary">
        <h1>For you on this page</h1>
      </div>
      {links?.length === 0 && <Empty>Nothing here fits what you have read so far.</Empty>}
      <ol class="results">
        {links?.map(({ item, reason }) => (
          <li key={item.url}>
            <div>
              <a class="title" href={item.url ?? undefined} target="_blank" rel="noreferrer">
                {item.title}
              </a>
              <small>{getSiteName(item.url)}</small>
              <p class="reason up">{reasonInWords(reason)}</p>
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}
