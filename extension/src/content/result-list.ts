import type { ReportedRow, View } from "../shared/results.js";
import type { Result } from "../sites/reader.js";
import type { Site } from "../sites/site.js";
import { Batch } from "./batch.js";
import { Buttons } from "./buttons.js";
import { ACCENT } from "./elements.js";
import { Hiding } from "./hiding.js";
import {
  arrangeResults,
  canSwapCards,
  expandToSiblings,
  measureShape,
  precedes,
  sortByDocumentOrder,
} from "./order.js";
import { background } from "./remote.js";
import { findHoveredIndex, getParts, getRule, isBlocked, isConnected, type Row, waitForPointerMove } from "./row.js";
import { SourceOrder } from "./source-order.js";
import { AnimatedStyles, type Declarations } from "./styles.js";

/** How long after `load` a page of unknown make is assumed to be hydrated. */
const DEFAULT_HYDRATION_MS = 100;
const MARKED = { outlineStyle: "solid", outlineWidth: "2px", outlineColor: ACCENT, outlineOffset: "2px" };
const DIMMED = { opacity: "0.45" };

export interface ResultListOptions {
  site: Site;
  view: View;
  query: string | undefined;
  /** If false, the rows are neither ranked nor changed. */
  isEnabled: boolean;
  showsOriginal: boolean;
  /** Parents whose cards must not move, because the site reuses their elements for other items. */
  recyclingParents?: WeakSet<Node>;
  onChange(): void;
  /** Called when the site re-sorts rows that had been moved. */
  onResort(): void;
}

export interface ShownRow {
  row: Row;
  report: ReportedRow;
}

/** Why an order is drawn: in time for the first look at the rows, after it, or because the person asked. */
type Trigger = "in-time" | "late" | "request";

/** The results of one page, with all that load into it later: their order, marks, hiding and buttons. */
export class ResultList {
  readonly site: Site;
  readonly view: View;
  readonly query: string | undefined;
  readonly isEnabled: boolean;
  readonly buttons: Buttons;
  /** Whether a row has been moved since the last `restore`. */
  hasMovedRows = false;
  #showsOriginal: boolean;
  /** In the site's order. */
  #batches: Batch[] = [];
  /** The batches that are ranked, once the page may be changed. */
  readonly #readyBatches = new Set<Batch>();
  /** Resolves when every batch so far has stopped moving by itself. */
  #settled: Promise<unknown> = Promise.resolve();
  /** Whether rules have moved rows out of their own batch's positions. */
  #isMixed = false;
  /** Incremented by each change of order, so that a response about an earlier order is dropped. */
  #generation = 0;
  readonly #hiding: Hiding;
  readonly #highlights = new AnimatedStyles();
  readonly #sourceOrder = new SourceOrder((nodes) => {
    if (this.rows.some(({ element }) => nodes.has(element))) this.options.onResort();
  });

  constructor(private readonly options: ResultListOptions) {
    ({ site: this.site, view: this.view, query: this.query, isEnabled: this.isEnabled } = options);
    this.#showsOriginal = options.showsOriginal;
    this.#hiding = new Hiding(({ element }) => this.site.optIn && element.parentNode);
    this.buttons = new Buttons(!!this.site.optIn, (row) => isBlocked(row) && this.#hiding.focusLine(row));
  }

  /** In the site's order. */
  get rows(): Row[] {
    return this.#batches.flatMap((batch) => batch.rows);
  }

  /** Whether some rows are in the site's order although their ranking differs: by request, or because it came late. */
  get isWithheld(): boolean {
    return this.#batches.some((batch) => !batch.isPersonal && batch.hasOwnOrder);
  }

  /** Returns the rows that will not move by themselves any more, in the order shown, with the blocked ones last. */
  getShownRows(): ShownRow[] {
    const settled = this.#batches.filter((batch) => batch.isSettled);
    const all = settled.flatMap((batch) => batch.rows).filter(isConnected);
    const shown = sortByDocumentOrder(all.filter((row) => !isBlocked(row)));
    const positions = new Map(shown.map((row, position) => [row, position]));
    // A batch's rows have been permuted among the positions that they now occupy.
    const sourcePositions = new Map<Row, number | undefined>();
    for (const rows of this.#isMixed ? [all] : settled.map((batch) => batch.rows)) {
      const visible = rows.filter((row) => positions.has(row));
      const occupied = visible.map((row) => positions.get(row) ?? 0).sort((a, b) => a - b);
      for (const [index, row] of visible.entries()) sourcePositions.set(row, occupied[index]);
    }
    const personal = new Set(settled.flatMap((batch) => (batch.isPersonal ? batch.rows : [])));
    return [...shown, ...all.filter(isBlocked)].map((row, position) => {
      const from = (this.hasMovedRows ? sourcePositions.get(row) : undefined) ?? position;
      const team = personal.has(row) ? row.ranking?.team : undefined;
      return { row, report: { ...row.ranking, team, item: row.item, from, rise: from - position } };
    });
  }

  async waitUntilSettled(): Promise<void> {
    await this.#settled;
  }

  /** Adds a batch. `isRequested` says that the person has just asked for the ranked order. */
  async addResults(results: Result[], isRequested = false): Promise<void> {
    const { optIn, hydrationMs = optIn ? DEFAULT_HYDRATION_MS : undefined } = this.site;
    const rows = (optIn ? results : expandToSiblings(results)).map(
      (result, index): Row => ({ ...result, matched: results[index]?.element ?? result.element }),
    );
    const batch = new Batch(rows, this.view, this.query);
    const isFirst = this.rows.every((known) => rows[0] && precedes(rows[0].element, known.element));
    this.#batches.splice(isFirst ? 0 : this.#batches.length, 0, batch);
    if (!this.isEnabled) {
      batch.isSettled = true;
      return this.options.onChange();
    }

    const { isInTime, isReady } = batch.startRanking(isRequested ? undefined : hydrationMs);
    this.#settled = Promise.all([this.#settled, isInTime]);
    const trigger = isRequested ? "request" : (await isInTime) ? "in-time" : "late";
    if (trigger === "late") this.options.onChange();
    if (!(await isReady) || !this.#batches.includes(batch)) return;
    await isInTime;
    if (optIn) for (const row of rows) row.shape = measureShape(row);
    this.#readyBatches.add(batch);
    batch.isPersonal ||= (trigger !== "late" || !!optIn) && !this.#showsOriginal;
    await this.#draw(batch.isPersonal ? [batch] : [], trigger);
  }

  /** Drops the rows for which `predicate` is false, and puts back any button that the site's rendering removed. */
  retainRows(predicate: (row: Row) => boolean): void {
    for (const batch of this.#batches) {
      batch.rows = batch.rows.filter(predicate);
      if (batch.rows.length === 0) this.#readyBatches.delete(batch);
    }
    this.#batches = this.#batches.filter(({ rows }) => rows.length > 0);
    this.#decorate(false);
  }

  async showOriginal(showsOriginal: boolean): Promise<void> {
    this.#showsOriginal = showsOriginal;
    const changing = [...this.#readyBatches].filter((batch) => batch.isPersonal || !showsOriginal);
    for (const batch of changing) batch.isPersonal = !showsOriginal;
    await this.#draw(changing, "request");
  }

  /** Ranks again at the person's request. */
  async rerank(): Promise<void> {
    if (!this.isEnabled) return;
    await Promise.all(this.#batches.map((batch) => batch.rank()));
    await this.showOriginal(this.#showsOriginal);
  }

  /** Ranks again after a change of rules. A list that they do not affect keeps its order. */
  async applyRuleChanges(): Promise<void> {
    if (!this.isEnabled) return;
    const changed = await Promise.all(this.#batches.map((batch) => batch.rank({ onlyIfRulesChanged: true })));
    if (changed.includes(true)) await this.showOriginal(this.#showsOriginal);
    else this.#decorate(false);
  }

  /** Undoes every change to the page, and drops all rows. */
  restore(): void {
    this.#generation++;
    // `SourceOrder` covers neither moves between parents nor displayed numbers.
    if (!this.site.optIn && this.hasMovedRows) {
      for (const rows of this.#isMixed ? [this.rows] : this.#batches.map((batch) => batch.rows)) this.#arrange(rows);
    }
    this.#batches = [];
    this.#readyBatches.clear();
    this.#decorate(true);
    this.#sourceOrder.restore();
    this.hasMovedRows = false;
  }

  async #draw(changed: Batch[], trigger: Trigger): Promise<void> {
    this.#generation += changed.length;
    if (this.site.optIn) this.#drawCards(changed, trigger);
    else if (!(await this.#drawResults(changed))) return;
    this.#decorate(trigger !== "late" && !this.site.optIn);
    this.options.onChange();
  }

  /** Resolves to false if a later change of order superseded this one. */
  async #drawResults(changed: Batch[]): Promise<boolean> {
    if (!this.#isMixed) for (const batch of changed) this.#arrange(batch.order);
    const personal = this.#batches.filter((batch) => batch.isPersonal);
    const rows = personal.flatMap((batch) => batch.order);
    const hasRule = (row: Row) => isBlocked(row) || getRule(row.ranking);
    if (changed.length === 0 || !(this.#isMixed || (personal.length > 1 && rows.some(hasRule)))) return true;

    // The model moves a row within its batch, but a rule holds over the whole list.
    const generation = this.#generation;
    const items = rows.map(({ item }) => item);
    const order = await background.applyRules(items, this.view).catch(() => [...rows.keys()]);
    if (generation !== this.#generation) return false;
    const ruledRows = order.flatMap((index) => rows[index] ?? []).values();
    const isRuled = new Set(rows);
    this.#arrange(this.rows.map((row) => (isRuled.has(row) && ruledRows.next().value) || row));
    this.#isMixed = rows.length > 0;
    return true;
  }

  /** Moves only the cards after the hovered one and, once the person is reading, only those below the viewport. */
  #drawCards(changed: Batch[], trigger: Trigger): void {
    const rows = sortByDocumentOrder(this.rows.filter(isConnected));
    const hoveredIndex = findHoveredIndex(rows);
    const isUnseen = ({ element }: Row) => trigger !== "late" || element.getBoundingClientRect().top >= innerHeight;
    const swappable = [...Map.groupBy(rows, ({ element }) => element.parentNode)].flatMap(([parent, siblings]) =>
      parent && !this.options.recyclingParents?.has(parent) && canSwapCards(siblings) ? siblings : [],
    );
    const fixed = new Set(rows.slice(0, hoveredIndex + 1));
    const movable = new Set(swappable.filter((row) => row.shape && !fixed.has(row) && isUnseen(row)));
    for (const batch of changed) {
      const order = batch.order.filter((row) => movable.has(row));
      for (const sameShape of Map.groupBy(order, ({ shape }) => shape).values()) this.#arrange(sameShape);
    }
    if (trigger === "request" && hoveredIndex >= 0) this.#drawAfterHover(changed);
  }

  async #drawAfterHover(changed: Batch[]): Promise<void> {
    const generation = this.#generation;
    while (generation === this.#generation && findHoveredIndex(this.rows) >= 0) await waitForPointerMove();
    if (generation === this.#generation) await this.#draw(changed, "request");
  }

  #decorate(mayShift: boolean): void {
    const batches = [...this.#readyBatches];
    const rows = sortByDocumentOrder(batches.flatMap((batch) => batch.rows).filter(isConnected));
    this.buttons.update(batches.flatMap((batch) => (batch.hasButtons ? batch.rows : [])));
    this.#hiding.update(rows, mayShift);
    if (!this.site.optIn) return;
    const highlights = new Map<Element, Declarations>();
    for (const row of rows.filter((row) => !isBlocked(row))) {
      if (getRule(row.ranking)?.action === "lower") for (const part of getParts(row)) highlights.set(part, DIMMED);
      else if (row.ranking?.fits) highlights.set(row.element, MARKED);
    }
    this.#highlights.update(highlights);
  }

  #arrange(order: Row[]): void {
    const groups = Map.groupBy(
      order.filter(isConnected),
      ({ element }) => this.site.crossParents || element.parentNode,
    );
    for (const group of groups.values()) {
      if (sortByDocumentOrder(group).every((row, index) => row === group[index])) continue;
      this.hasMovedRows = true;
      if (this.site.crossParents) arrangeResults(group);
      else this.#sourceOrder.track(group.flatMap(getParts), () => arrangeResults(group));
    }
  }
}
