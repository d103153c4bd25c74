import { MousePointerClick, Sparkles } from "lucide";
import type { ListReport } from "../../content/result-page.js";
import type { ReportedRow } from "../../shared/results.js";
import { useApp } from "../app.js";
import { Button } from "../parts.js";
import { background, tab } from "../remote.js";
import { count } from "../words.js";
import { Links } from "./links.js";
import { ResultRows } from "./results.js";

const isAffected = ({ fits, blocked, reasons }: ReportedRow) =>
  fits || blocked || reasons?.some(({ kind }) => kind === "rule");

export function PickListButton({ tabId, children }: { tabId: number; children: string }) {
  const { act } = useApp();
  return (
    <Button
      kind="quiet"
      icon={MousePointerClick}
      onClick={() =>
        act(
          tab(tabId)
            .startTeaching()
            .then(() => close()),
        )
      }
    >
      {children}
    </Button>
  );
}

/** The switch for a page of cards, and the cards that it affects or would mark. */
export function ForYou({ list, url, tabId }: { list: ListReport; url: string; tabId: number }) {
  const { preferences, settings, act } = useApp();
  const { rows, site } = list;
  const isOn = list.forYou === "on";
  const applyToTab = (change: Promise<unknown>) => act(change.then(() => tab(tabId).applyPreferences()));
  const markedCount = rows.filter(({ fits, blocked }) => fits && !blocked).length;
  const blockedCount = rows.filter(({ blocked }) => blocked).length;
  // A front page may show one story in several lists.
  const affected = [...new Map(rows.filter(isAffected).map((row) => [row.item.url, row])).values()];
  return (
    <>
      <div class="summary">
        <div>
          <h1>{isOn ? `${count(markedCount, "card")} marked` : `${count(rows.length, "card")} found`}</h1>
          <small>
            {isOn && `of ${rows.length} `}on {site}
            {blockedCount > 0 && `, with ${blockedCount} blocked`}
            {!settings.personalise && ", as re-ordering is off"}
          </small>
        </div>
        <Button
          kind={isOn ? undefined : "primary"}
          icon={Sparkles}
          pressed={isOn}
          onClick={() => applyToTab(background.setForYou(url, !isOn))}
        >
          For you
        </Button>
      </div>
      <div class="offer">
        {!isOn && (
          <small>
            For you marks the cards that fit, puts them first and applies your rules. {site} can see those changes, and
            could infer your interests from them.
          </small>
        )}
        {isOn && list.withheld && (
          <Button kind="quiet" onClick={() => act(tab(tabId).showOriginal(false))}>
            My order
          </Button>
        )}
        {!preferences.forYouEverywhere && (
          <Button
            kind="quiet"
            onClick={() => applyToTab(background.setForYouEverywhere(true).then(() => background.setForYou(url, null)))}
          >
            Turn on for all sites
          </Button>
        )}
        <PickListButton tabId={tabId}>Wrong cards?</PickListButton>
      </div>
      {isOn ? <ResultRows list={list} rows={affected} tabId={tabId} /> : <Links tabId={tabId} cards={rows} />}
    </>
  );
}
