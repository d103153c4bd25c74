import { BookOpen, type IconNode, Search, ThumbsDown, ThumbsUp, Trash2 } from "lucide";
import type { Forget, HistoryEntry } from "penchant/slim";
import { useState } from "preact/hooks";
import { DAY_MS } from "../../shared/preferences.js";
import { getSiteName } from "../../shared/url.js";
import { useLoaded } from "../app.js";
import { useForget } from "../forget.js";
import { Button, Card, Empty, Icon } from "../parts.js";
import { Hit, PageLink, titleOf } from "../recalled.js";
import { background } from "../remote.js";
import { count, dayOf } from "../words.js";

const PAGE_SIZE = 50;
/** Further pages that match a search are listed by day. */
const MAX_HITS = 200;
const PERIODS = { "the last hour": DAY_MS / 24, "the last day": DAY_MS, "the last week": 7 * DAY_MS };

const KINDS: Record<HistoryEntry["type"], { icon: IconNode; name: string }> = {
  visit: { icon: BookOpen, name: "Read" },
  list: { icon: Search, name: "List" },
  like: { icon: ThumbsUp, name: "Liked" },
  dislike: { icon: ThumbsDown, name: "Disliked" },
};

const formatDuration = (ms: number) => (ms < 60_000 ? `${Math.round(ms / 1000)} s` : `${Math.round(ms / 60_000)} min`);

function getEntryName({ type, query, rows }: HistoryEntry): string {
  if (type !== "list") return titleOf(rows[0]);
  return query ? `Searched for “${query}”` : "Looked through a list";
}

/** A row that is labelled with a page's title stands for the page. A list, or a result without a full URL, is one event. */
function selectEntry({ type, id, rows: [row] }: HistoryEntry): Forget {
  return type !== "list" && row?.url?.includes("/") ? { url: row.url } : { event: id };
}

function Description({ entry }: { entry: HistoryEntry }) {
  const { type, site, query, rows } = entry;
  const [first] = rows;
  if (type !== "list") {
    const details = [
      getSiteName(first?.url),
      first?.dwellMs && formatDuration(first.dwellMs),
      query && `from “${query}”`,
    ];
    return (
      <div class="label">
        <PageLink page={first}>{getEntryName(entry)}</PageLink>
        <small>{details.filter(Boolean).join(" · ")}</small>
      </div>
    );
  }
  const opened = rows.filter((row) => row.opened);
  return (
    <div class="label">
      {getEntryName(entry)}
      <small>
        {[getSiteName(site), `${count(rows.length, "result")} seen`, "opened "].filter(Boolean).join(" · ")}
        {opened.length === 0 && "none"}
        {opened.map((row, index) => [
          index > 0 && ", ",
          <PageLink key={row.position} page={row}>
            {titleOf(row)}
          </PageLink>,
        ])}
      </small>
    </div>
  );
}

/** Loads the latest entries or, for a search, the best matching pages and the other entries that contain its words. */
async function loadHistory(search: string, pages: number) {
  const entries: HistoryEntry[] = [];
  for (let page = 0; page < pages && entries.length === page * PAGE_SIZE; page++) {
    entries.push(
      ...(await background.history({
        search: search || undefined,
        after: entries.at(-1)?.cursor,
        limit: PAGE_SIZE,
      })),
    );
  }
  const hits = search ? await background.recall(search, Math.min(pages * PAGE_SIZE, MAX_HITS)) : [];
  const found = new Set(hits.map(({ item }) => item.url));
  return {
    hits,
    entries: entries.filter(({ type, rows }) => type !== "visit" || !found.has(rows[0]?.url)),
    hasMatches: entries.length > 0,
    hasMore: entries.length === pages * PAGE_SIZE || (hits.length === pages * PAGE_SIZE && hits.length < MAX_HITS),
  };
}

export function HistoryView() {
  const forget = useForget();
  const [typed, setTyped] = useState(new URLSearchParams(location.search).get("find") ?? "");
  const [pages, setPages] = useState(1);
  const search = typed.trim();
  const found = useLoaded(() => loadHistory(search, pages), [search, pages]);

  function renderForgetButton(name: string, selection: Forget) {
    const onClick = () => forget(typeof selection.event === "string" ? "this entry" : `“${name}”`, selection);
    return <Button kind="quiet" icon={Trash2} label={`Forget ${name}`} onClick={onClick} />;
  }

  return (
    <>
      <Card
        title="Everything that Penchant has learned from"
        hint="What you forget is erased, and Penchant relearns as if it had never happened."
      >
        <div class="line">
          <input
            type="search"
            aria-label="Search the history"
            placeholder="Search by words, a site or a subject"
            maxLength={300}
            value={typed}
            onInput={(event) => {
              setTyped(event.currentTarget.value);
              setPages(1);
            }}
          />
        </div>
        <div class="line">
          {!search &&
            Object.entries(PERIODS).map(([name, ms]) => (
              <Button key={name} onClick={() => forget(name, { since: Date.now() - ms })}>
                Forget {name}
              </Button>
            ))}
          {search && found?.hasMatches && (
            <Button
              icon={Trash2}
              onClick={() => forget(`everything that holds “${search}”`, background.selectMatches(search))}
            >
              Forget all that match
            </Button>
          )}
        </div>
        {found?.entries.length === 0 && found.hits.length === 0 && (
          <Empty>{search ? "Nothing matches." : "Nothing yet."}</Empty>
        )}
      </Card>
      {!!found?.hits.length && (
        <Card title="Pages that you read">
          <ul class="rows remembered">
            {found.hits.map((hit) => (
              <li key={hit.item.id ?? hit.item.url}>
                <Hit hit={hit} />
                {hit.item.url && renderForgetButton(titleOf(hit.item), { url: hit.item.url })}
              </li>
            ))}
          </ul>
        </Card>
      )}
      {[...Map.groupBy(found?.entries ?? [], ({ time }) => dayOf(time))].map(([day, ofDay]) => (
        <Card key={day} title={day}>
          <ul class="rows remembered">
            {ofDay.map((entry) => (
              <li key={entry.id}>
                <small class="time">{new Date(entry.time).toLocaleTimeString([], { timeStyle: "short" })}</small>
                <span class="kind" role="img" aria-label={KINDS[entry.type].name}>
                  <Icon shape={KINDS[entry.type].icon} />
                </span>
                <Description entry={entry} />
                {renderForgetButton(getEntryName(entry), selectEntry(entry))}
              </li>
            ))}
          </ul>
        </Card>
      ))}
      {found?.hasMore && <Button onClick={() => setPages(pages + 1)}>Show more</Button>}
    </>
  );
}
