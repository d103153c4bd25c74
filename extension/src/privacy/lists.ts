import type { ListEvent } from "penchant/slim";
import type { Refusal } from "../shared/refusal.js";
import type { Policy } from "./policy.js";

/**
 * Returns `list` with its rows on refused sites emptied. A query reveals as much as the sites that it finds, so the
 * whole list is refused if such a row was opened, or if half of its rows are such. "not-allowed" rows do not count.
 */
export function filterListRows(list: ListEvent, policy: Policy): ListEvent | Refusal {
  const refusals = list.items.map(({ url }) => policy.getResultRefusal(url));
  const isPrivate = (position: number) => !!refusals[position] && refusals[position] !== "not-allowed";
  const privateRowCount = [...refusals.keys()].filter(isPrivate).length;
  const isMostlyPrivate = privateRowCount > 0 && privateRowCount * 2 >= list.items.filter(({ url }) => url).length;
  if (isMostlyPrivate || list.clicked.some(isPrivate)) return "private-results";
  if (refusals.every(Boolean)) return "no-allowed-results";
  return {
    ...list,
    items: list.items.map((item, position) => (refusals[position] ? {} : item)),
    clicked: list.clicked.filter((position) => !refusals[position]),
  };
}
