// The hosts that have shown a sign-in form, a private page or an unproven page in a session. The publication rule
// accepts only strong proofs on them. Only fingerprints are stored, and a collision makes the rule stricter.
import { getAccountHostKey, type PageReference, type Policy } from "../privacy/policy.js";
import { forEachYielding } from "../shared/queue.js";
import type { Refusal } from "../shared/refusal.js";
import { getSiteName } from "../shared/url.js";
import { readRecord, removeRecords, writeRecord } from "./records.js";

const RECORD_KEY = "account hosts";

let loading: Promise<Set<number>> | undefined;

export function loadAccountHosts(): Promise<Set<number>> {
  loading ??= readRecord<Set<number>>(RECORD_KEY).then(
    (hosts) => hosts ?? new Set(),
    () => new Set(), // The profile reports a storage failure, and ranking must go on.
  );
  return loading;
}

export async function addAccountHosts(urls: string[]): Promise<void> {
  const hosts = await loadAccountHosts();
  const previousSize = hosts.size;
  for (const url of urls) hosts.add(getAccountHostKey(url));
  if (hosts.size > previousSize) await writeRecord(RECORD_KEY, hosts);
}

/** Resolves to those of `pages` that are proved published, and records the hosts of the private ones. */
export async function selectPublishedPages<Page extends PageReference>(pages: Page[], policy: Policy): Promise<Page[]> {
  const refusals = new Map<Page, Refusal | undefined>();
  // Pages are evidence only within their host. Yielding between hosts lets tabs rank during a large import.
  await forEachYielding(Map.groupBy(pages, ({ url }) => getSiteName(url)).values(), (group) => {
    for (const [index, refusal] of policy.getPageRefusals(group).entries()) refusals.set(group[index], refusal);
  });
  await addAccountHosts(pages.filter((page) => refusals.get(page) === "private-page").map(({ url }) => url));
  return pages.filter((page) => !refusals.get(page));
}

export async function clearAccountHosts(): Promise<void> {
  (await loadAccountHosts()).clear();
  await removeRecords(RECORD_KEY);
}
