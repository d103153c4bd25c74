import { createTaskQueue } from "../shared/queue.js";
import type { ListPage } from "../shared/results.js";
import { waitForAttention, waitForHydration } from "./attention.js";
import { background } from "./remote.js";
import { getParts, getRule, isBlocked, type Row } from "./row.js";

type RankResponse = Awaited<ReturnType<typeof background.rank>>;

/** Serialises, for each row, the part of a response that rules and settings decide. The scores drift as the model learns. */
function getDecisions({ ranking, isOn }: RankResponse, rows: Row[]): Map<Row | undefined, string> {
  return new Map(ranking.map((row) => [rows[row.from], JSON.stringify([isOn, row.blocked, getRule(row)])]));
}

/** Results that appeared together. They are ranked once, and the model moves them only among each other. */
export class Batch {
  /** False while the rows may still move without a request from the person. */
  isSettled = false;
  /** Whether the ranked order is shown. */
  isPersonal = false;
  hasButtons = false;
  #rankedRows: Row[] = [];
  #decisions: ReturnType<typeof getDecisions> = new Map();
  /** Keeps an earlier response from overwriting a later one. */
  readonly #enqueue = createTaskQueue();

  /** `rows` are in the site's order. */
  constructor(
    public rows: Row[],
    private readonly page: ListPage,
    private readonly query: string | undefined,
  ) {}

  /** The order to show. */
  get order(): Row[] {
    return this.isPersonal ? this.#getRankedRows() : this.rows;
  }

  /** Whether showing the ranked order would move a row that is not hidden. */
  get hasOwnOrder(): boolean {
    const visible = this.rows.filter((row) => !isBlocked(row));
    return this.#getRankedRows().some((row, index) => !isBlocked(row) && row !== visible[index]);
  }

  /** Resolves to whether the new ranking was adopted. With `onlyIfRulesChanged`, that needs a change in some row's rule. */
  rank({ onlyIfRulesChanged = false } = {}): Promise<boolean> {
    return this.#enqueue(async () => {
      const rows = this.rows;
      const items = rows.map(({ item }) => item);
      const response = await background.rank(items, this.page, this.query);
      const decisions = getDecisions(response, rows);
      this.hasButtons = response.hasButtons;
      if (onlyIfRulesChanged && rows.every((row) => decisions.get(row) === this.#decisions.get(row))) return false;
      this.#decisions = decisions;
      this.#rankedRows = response.ranking.flatMap(({ from, ...ranking }) => {
        const row = rows[from];
        return row ? Object.assign(row, { ranking }) : [];
      });
      return true;
    });
  }

  /**
   * Ranks for the first time. `isInTime` resolves to whether that finished before the person began to read or point,
   * and `isReady` to whether it succeeded, once the page may be changed.
   */
  startRanking(hydrationMs: number | undefined): { isInTime: Promise<boolean>; isReady: Promise<boolean> } {
    const controller = new AbortController();
    const attention = waitForAttention(this.rows.flatMap(getParts), controller.signal);
    const isReady = Promise.all([this.rank(), waitForHydration(hydrationMs)]).then(
      () => true,
      () => false, // If ranking fails, the page keeps its order.
    );
    const isInTime = Promise.race([isReady, attention.then(() => false)]).finally(() => {
      controller.abort();
      this.isSettled = true;
    });
    return { isInTime, isReady };
  }

  #getRankedRows(): Row[] {
    const present = new Set(this.rows);
    return this.#rankedRows.filter((row) => present.has(row));
  }
}
