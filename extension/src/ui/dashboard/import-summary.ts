// Describes an import for the user.
import type { Rule } from "penchant/slim";
import type { ImportSummary } from "../../background/import-plan.js";
import { count, ruleName } from "../words.js";

const MAX_NAMES = 5;

function joinNames(names: string[]): string {
  const omittedCount = names.length - MAX_NAMES;
  return (
    names.slice(0, MAX_NAMES).join(", ") + (omittedCount > 0 ? ` and ${omittedCount.toLocaleString("en")} more` : "")
  );
}

const describeNames = (prefix: string, names: string[]) => names.length > 0 && `${prefix}: ${joinNames(names)}`;
const describeRule = (rule: Rule) => `${rule.action} ${ruleName(rule)}`;
const describeSwitch = (name: string, previous: boolean | undefined, next: boolean | undefined) =>
  next !== undefined && next !== previous && `Turn ${next ? "on" : "off"} “${name}”`;

function describeSet(name: string, previous: string[], next: string[]) {
  return [
    describeNames(`Add to ${name}`, [...new Set(next).difference(new Set(previous))]),
    describeNames(`Remove from ${name}`, [...new Set(previous).difference(new Set(next))]),
  ];
}

function describeSettings({ previousSettings: previous, settings: next }: ImportSummary) {
  const listForYou = ({ forYouSites }: typeof next) =>
    Object.entries(forYouSites).map(([host, isOn]) => `${host} (${isOn ? "on" : "off"})`);
  const listSitesNotIn = ({ customSites }: typeof next, other: typeof next) => {
    const otherSites = new Set(other.customSites.map((site) => JSON.stringify(site)));
    return customSites.filter((site) => !otherSites.has(JSON.stringify(site))).map(({ name }) => name);
  };
  const period = next.retentionDays === null ? "as long as it fits" : `${next.retentionDays} days`;
  return [
    next.retentionDays !== previous.retentionDays && `Keep activity for ${period}`,
    describeSwitch("Learn only from allowed sites", previous.allowOnly, next.allowOnly),
    describeSwitch("For you on all sites", previous.forYouEverywhere, next.forYouEverywhere),
    describeSwitch("Buttons on results", previous.pageControls, next.pageControls),
    ...describeSet("the allow list", previous.allowedSites, next.allowedSites),
    ...describeSet("the SearXNG hosts", previous.searxngHosts, next.searxngHosts),
    ...describeSet("“For you”", listForYou(previous), listForYou(next)),
    describeNames("Add your own sites", listSitesNotIn(next, previous)),
    describeNames("Remove your own sites", listSitesNotIn(previous, next)),
  ];
}

/** Returns one line for each change that the import would make, erasures first. */
export function describeChanges(summary: ImportSummary): string[] {
  const { added, erased, expiredCount, tooOld, rules, interests, excludedSites, blocklists } = summary;
  const [previousDays, nextDays] = [summary.previousSettings, summary.settings].map(
    ({ retentionDays }) => retentionDays ?? Number.POSITIVE_INFINITY,
  );
  // The counts are for the local retention period, so another period makes them an upper bound.
  const maxAdded = added + (Number(nextDays) > Number(previousDays) ? tooOld : 0);
  return [
    erased > 0 && `Erase or cut ${count(erased, "event")} forgotten on the other device`,
    expiredCount > 0 && `Erase ${count(expiredCount, "event")} older than ${nextDays} days`,
    maxAdded > 0 && `Add ${nextDays === previousDays ? "" : "up to "}${count(maxAdded, "event")}`,
    describeNames("Add rules", rules.added.map(describeRule)),
    describeNames("Remove rules", rules.removed.map(describeRule)),
    ...describeSet("your interests", interests.removed, interests.added),
    describeNames("Add block lists", blocklists.added),
    describeNames("Replace block lists", blocklists.replaced),
    describeNames("Remove block lists", blocklists.removed),
    ...describeSet("the deny list", excludedSites.removed, excludedSites.added),
    describeSwitch("Re-order results", undefined, summary.personalise),
    ...describeSettings(summary),
  ].filter((line) => line !== false);
}

/** Returns sentences about the events of the export that are not imported. */
export function describeOmissions({ tooOld, alreadyErased }: ImportSummary): string[] {
  return [
    tooOld > 0 && `Left out ${count(tooOld, "event")} as too old.`,
    alreadyErased > 0 && `Left out ${count(alreadyErased, "event")} that you erased.`,
  ].filter((line) => line !== false);
}
