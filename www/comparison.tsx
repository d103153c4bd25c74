// One list in its source order, beside the same list in Penchant's order.
import { Shuffle } from "lucide";
import type { Catalogue, Profile } from "penchant";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { EntryDialog } from "./entry-dialog.js";
import { useFocusRecovery } from "./focus.js";
import { getSubjectStyle, Icon } from "./icon.js";
import type { Entry } from "./library.js";
import { reportFailure } from "./notice.js";
import { Row, type RowData } from "./row.js";
import type { Session } from "./session.js";

const PAGE_SIZE = 7;
const RECOMMENDATION_COUNT = 6 * PAGE_SIZE;

/** Recommends from the whole library. Until any recommendation is personal, returns the common feed. */
function recommendRows(profile: Profile, entries: Entry[], skipped: Entry[], catalogue?: Catalogue<Entry>): RowData[] {
  const offered = catalogue ? profile.recommend(catalogue, { limit: RECOMMENDATION_COUNT + skipped.length }) : [];
  const rows = offered.filter(({ item }) => !skipped.includes(item));
  const isPersonal = rows.some(({ reasons }) => reasons.some(({ kind, effect }) => kind !== "explore" && effect > 0));
  return isPersonal ? rows : profile.explain(entries, { ordered: false, opened: "sink" });
}

/**
 * The row of "Your order" whose heart was pressed last. It keeps its position until the user leaves the list, so that
 * a second press there undoes the like.
 */
interface HeldRow {
  row: RowData;
  position: number;
}

function insertHeldRow(rows: RowData[], { row, position }: HeldRow): RowData[] {
  const isHeld = ({ item }: RowData) => item === row.item;
  return rows.filter((other) => !isHeld(other)).toSpliced(position, 0, rows.find(isHeld) ?? row);
}

const isRecommended = (rows: RowData[]) => rows.some((row) => row.from === undefined);

interface Props {
  session?: Session;
  entries: Entry[];
  catalogue?: Catalogue<Entry>;
  /** Recommendations that the user has skipped. An impression alone lowers them only slightly on the same day. */
  skipped: Entry[];
  /** Requests the next edition of the feed, without `skipped`. */
  onMore(skipped: Entry[]): void;
  /** Empty for the feed. */
  query: string;
  /** The `strength` option of `rank`. */
  strength: number;
  children: ComponentChildren;
}

export function Comparison({ session, entries, catalogue, skipped, onMore, query, strength, children }: Props) {
  const [length, setLength] = useState(PAGE_SIZE);
  const [opened, setOpened] = useState<RowData>();
  const [held, setHeld] = useState<HeldRow>();
  useFocusRecovery();

  const release = () => setHeld(undefined);
  useEffect(() => {
    const onClick = ({ target }: Event) => (target as Element).closest(".personal") || release();
    addEventListener("click", onClick, true);
    return () => removeEventListener("click", onClick, true);
  }, []);

  // The lists update only after the entry's dialog closes, so that the user sees them move.
  const displayedSessionRef = useRef(session);
  if (!opened) displayedSessionRef.current = session;
  const displayedSession = displayedSessionRef.current;
  const original = useMemo(() => entries.map((item, from): RowData => ({ item, from, reasons: [] })), [entries]);
  const ranked: RowData[] = useMemo(() => {
    if (!displayedSession) return original;
    const { profile } = displayedSession;
    return query ? profile.explain(entries, { query, strength }) : recommendRows(profile, entries, skipped, catalogue);
  }, [displayedSession, entries, skipped, catalogue, query, strength, original]);
  const personal = held ? insertHeldRow(ranked, held) : ranked;

  function openRow(rows: RowData[], position: number): void {
    setOpened(personal.find((row) => row.item === rows[position].item) ?? rows[position]);
    if (!session) return;
    const shown = rows.slice(0, length);
    reportFailure(
      session.profile.learn({
        type: "list",
        items: shown.map((row) => row.item),
        from: isRecommended(shown) ? undefined : shown.map((row) => row.from as number),
        clicked: [position],
        seen: position + 1,
        query,
        ordered: query !== "",
      }),
    );
  }

  /** Reports the displayed recommendations as an impression, which lowers them on the following days too. */
  function skipRecommendations(): void {
    const items = isRecommended(personal) ? personal.slice(0, length).map((row) => row.item) : [];
    if (session && items.length > 0) reportFailure(session.profile.learn({ type: "list", items, clicked: [] }));
    onMore([...items, ...skipped].slice(0, 4 * RECOMMENDATION_COUNT));
  }

  function close(): void {
    setOpened(undefined);
    release();
  }

  const renderList = (label: string, rows: RowData[]) => (
    <ol aria-label={label} onPointerLeave={({ pointerType }) => pointerType === "mouse" && release()}>
      {rows.slice(0, length).map((row, position) => (
        <Row
          key={row.item.url}
          row={row}
          position={position}
          session={session}
          isHeld={rows === personal && row.item === held?.row.item}
          onOpen={() => openRow(rows, position)}
          onLike={() => rows === personal && setHeld({ row, position })}
        />
      ))}
    </ol>
  );

  const moved = personal.slice(0, length).filter((row, position) => row.from !== position).length;
  const shown = Math.min(length, entries.length);
  const change = moved > 0 ? `${moved} of ${shown} moved` : "no different yet";
  return (
    <div class="comparison">
      <section class="original">
        <h2>
          Original order <small>{query ? "from MiniSearch" : "the same for everyone"}</small>
        </h2>
        {renderList("Original order", original)}
      </section>
      <ConnectorLines rows={personal} shown={shown} />
      <section class="personal" aria-busy={!query && !catalogue}>
        <h2>
          Your order <small aria-live="polite">{isRecommended(personal) ? "from all entries" : change}</small>
        </h2>
        {renderList("Your order", personal)}
      </section>
      <div class="more">
        {length < personal.length && (
          <button type="button" onClick={() => setLength(length + PAGE_SIZE)}>
            Show more
          </button>
        )}
        {children}
        {!query && (
          <button type="button" onClick={skipRecommendations}>
            <Icon shape={Shuffle} /> Other entries
          </button>
        )}
      </div>
      {opened && session && <EntryDialog row={opened} session={session} onClose={close} />}
    </div>
  );
}

/** A line from each entry's position on the left to its position on the right. One unit is one row. */
function ConnectorLines({ rows, shown }: { rows: RowData[]; shown: number }) {
  const y = (position: number) => (position < shown ? position + 0.5 : shown + Math.log10(position - shown + 3));
  return (
    <div class="connectors">
      <svg viewBox={`0 0 1 ${shown}`} preserveAspectRatio="none" aria-hidden="true">
        {rows.map(
          ({ item, from }, to) =>
            from !== undefined &&
            Math.min(from, to) < shown && (
              <path
                key={item.url}
                class={to < from ? "rising" : undefined}
                style={getSubjectStyle(item.subject)}
                d={`M0 ${y(from)}C.55 ${y(from)} .45 ${y(to)} 1 ${y(to)}`}
              />
            ),
        )}
      </svg>
    </div>
  );
}
