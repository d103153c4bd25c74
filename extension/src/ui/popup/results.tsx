import { ArrowDown, ArrowUp, Ban, Sparkles } from "lucide";
import type { ResultAction, ResultState } from "../../background/result-actions.js";
import type { ListReport } from "../../content/result-page.js";
import type { ReportedRow } from "../../shared/results.js";
import { getSiteName } from "../../shared/url.js";
import { useApp, useLoaded } from "../app.js";
import { Button, Icon } from "../parts.js";
import { background, tab } from "../remote.js";
import { Actions, AuthorActions, describeAction, getDirection, Reasons } from "../result.js";
import { count } from "../words.js";

function MoveBadge({ row, isCard }: { row: ReportedRow; isCard: boolean }) {
  const { rise, blocked } = row;
  if (isCard && row.fits && !blocked) {
    return (
      <span class="move up" role="img" aria-label="marked">
        <Icon shape={Sparkles} />
      </span>
    );
  }
  const label = blocked ? "blocked" : rise ? `${getDirection(row)} ${Math.abs(rise)}` : "not moved";
  return (
    <span class={`move ${getDirection(row)}`} role="img" aria-label={label}>
      {(blocked || rise !== 0) && <Icon shape={blocked ? Ban : rise > 0 ? ArrowUp : ArrowDown} />}
      {!blocked && (Math.abs(rise) || "–")}
    </span>
  );
}

const getRowKey = ({ item: { id, url, title } }: ReportedRow) => `${id ?? url} ${title}`;

/** `rows` of `list`, each with its move, its reasons and its buttons. */
export function ResultRows({ list, rows, tabId }: { list: ListReport; rows: ReportedRow[]; tabId: number }) {
  const { act, notify } = useApp();
  const { page } = list;
  const isCard = list.forYou !== undefined;
  const states = useLoaded(async () => {
    const items = rows.map(({ item }) => item);
    const loaded = page ? await background.getResultStates(items, page) : [];
    return new Map(rows.map((row, index) => [getRowKey(row), loaded[index]]));
  }, [list]);

  const toggleAction = ({ item }: ReportedRow, state: ResultState, action: ResultAction) =>
    act(async () => {
      if (!page) return;
      const change = await background.toggleAction(action, item, page);
      await tab(tabId).rerank();
      const undo = () => background.undoAction(item, change).then(() => tab(tabId).rerank());
      notify({ text: describeAction(action, state), undo });
    });

  return (
    <ol class="results">
      {rows.map((row) => {
        const state = states?.get(getRowKey(row));
        const actions = state && {
          resultState: state,
          onAction: (action: ResultAction) => toggleAction(row, state, action),
        };
        return (
          <li key={getRowKey(row)} class={row.blocked && "blocked"}>
            <MoveBadge row={row} isCard={isCard} />
            <div>
              <span class="title">{row.item.title}</span>
              <div class="source">
                <small>{getSiteName(row.item.url)}</small>
                {actions && <Actions title={row.item.title} {...actions} />}
              </div>
              <Reasons row={row} isCard={isCard} />
              {actions && (isCard || row.blocked) && <AuthorActions {...actions} />}
            </div>
          </li>
        );
      })}
    </ol>
  );
}

/** The results of a site that is re-ordered by default, in the order shown. */
export function Results({ list, tabId }: { list: ListReport; tabId: number }) {
  const { settings, preferences, act } = useApp();
  const { rows } = list;
  const movedCount = rows.filter(({ rise }) => rise !== 0).length;
  const blockedCount = rows.filter(({ blocked }) => blocked).length;
  const headline =
    movedCount > 0 ? `${count(movedCount, "result")} moved` : list.withheld ? "In the original order" : "Nothing moved";
  const note = settings.personalise ? preferences.trial && ", mixed for your trial" : ", as re-ordering is off";
  return (
    <>
      <div class="summary">
        <div>
          <h1>{headline}</h1>
          <small>
            of {rows.length} on {list.site}
            {blockedCount > 0 && `, with ${blockedCount} blocked`}
            {note}
          </small>
        </div>
        {(movedCount > 0 || list.withheld) && (
          <Button onClick={() => act(tab(tabId).showOriginal(movedCount > 0))}>
            {movedCount > 0 ? "Original order" : "My order"}
          </Button>
        )}
      </div>
      <ResultRows list={list} rows={rows} tabId={tabId} />
    </>
  );
}
