import { getLoadedCatalogue } from "../catalogue.js";
import { inItem } from "../check.js";
import type { Core, Ranking } from "../generated/core.js";
import type { Explained, Profile, Ranked, RankOptions, Reason } from "../types.js";
import type { Session } from "./session.js";

export function createRankingMethods<T>(
  session: Session,
): Pick<Profile<T>, "rank" | "explain" | "interest" | "decisions" | "trial"> {
  function rankItems(core: Core, method: "rank" | "explain", items: unknown, options?: RankOptions): Ranking {
    const packed = session.createPacker().writeItems(items).view();
    if (options?.catalogue === undefined) return core[method](packed, options ?? {});
    const { catalogue, ...coreOptions } = options;
    if (catalogue === null) return core[method](packed, coreOptions);
    const index = getLoadedCatalogue(catalogue).getIndex(session.runtime);
    return core.rankWithCatalogue(index, packed, coreOptions, method === "explain");
  }

  return {
    rank: (items, options) =>
      session.callSync(
        (core) => toRankedRows(items, rankItems(core, "rank", items, options)),
        () => keepSourceOrder(items),
      ),

    explain: (items, options) =>
      session.callSync(
        (core) => toExplainedRows(items, rankItems(core, "explain", items, options)),
        () => keepSourceOrder(items).map((row) => ({ ...row, reasons: [] })),
      ),

    interest: (item, options) =>
      session.callSync(
        (core) => core.interest(session.createPacker().writeItems([item], "item").view(), options ?? {}),
        () => 0.5,
      ),

    decisions: (items) =>
      session.callSync(
        (core) => core.decisions(session.createPacker().writeItems(items).view()),
        () => keepSourceOrder(items).map(() => ({})),
      ),

    trial: () =>
      session.callSync(
        (core) => core.trial(),
        () => ({ wins: 0, losses: 0, ties: 0, interval: [0, 1], heldOut: false, lists: 0, clickedLists: 0 }),
      ),
  };
}

function toRankedRows<T>(items: readonly T[], { rows, teams }: Ranking): Ranked<T>[] {
  const ranked: Ranked<T>[] = [];
  for (let offset = 0; offset < rows.length; offset += 3) {
    const row: Ranked<T> = { item: items[rows[offset]], from: rows[offset], probability: rows[offset + 1] };
    const team = teams?.[ranked.length];
    if (rows[offset + 2] & 1) row.blocked = true;
    if (rows[offset + 2] & 2) row.fits = true;
    if (team) row.team = team;
    ranked.push(row);
  }
  return ranked;
}

export function toExplainedRows<T>(items: readonly T[], ranking: Ranking): Explained<T>[] {
  const rows = toRankedRows(items, ranking) as Explained<T>[];
  for (const [index, row] of rows.entries()) {
    row.reasons = ranking.reasons?.[index].map(({ effect, cause }) => Object.assign(cause, { effect }) as Reason) ?? [];
  }
  return rows;
}

function keepSourceOrder<T>(items: readonly T[]): Ranked<T>[] {
  inItem.checkArray(items, "items", Number.POSITIVE_INFINITY);
  return items.map((item, from) => ({ item, from, probability: 1 / (items.length + 1) }));
}
