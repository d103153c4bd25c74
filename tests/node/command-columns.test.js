// A log from another tool gives the clean log's answer, or is refused with the flag that fixes it.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { buildGroupsFile } from "../support/groups.js";
import { root } from "../support/index.js";
import { csv, generateSearchRows, penchant, result } from "../support/logs.js";

const rows = [...generateSearchRows({ people: 5, days: 4, rate: ({ position }) => 0.6 / position })].map(
  (row, index) => ({
    ...row,
    text: `${row.title}, as told at some length by those who know the subject best`,
    tags: `guides|${row.title.split(/\W/)[2]}`,
    dwell_ms: row.clicked ? 1000 + 97 * index : null,
  }),
);
const clean = await result("replay", rows);
const renameColumns = (names, log = rows) =>
  log.map((row) => Object.fromEntries(Object.entries(row).map(([name, value]) => [names[name] ?? name, value])));
const toJsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

async function getError(log, ...flags) {
  const { code, stdout, stderr } = await penchant(["replay", "-", ...flags], Array.isArray(log) ? csv(log) : log);
  expect([code, stdout]).toEqual([1, ""]);
  return stderr;
}

/** Each showing, click and hover as a record of its own, as User Behavior Insights and GA4 write them. */
const toActionRecords = (click) =>
  rows.flatMap(({ user, time, list, query, position, clicked, dwell_ms, url, title, text, tags }) => {
    const shared = { client_id: user, timestamp: time, query_id: list, user_query: query };
    const shown = { item: { url, title, text, tags }, event_attributes: { position: { ordinal: position - 1 } } };
    return [
      ...(position === 1 ? [{ index: { _index: "queries" } }, shared] : []),
      { ...shared, action_name: "impression", ...shown },
      { ...shared, action_name: "hover", item: { url } },
      ...(clicked
        ? [{ ...shared, action_name: click, item: { url }, dwell_ms, event_attributes: shown.event_attributes }]
        : []),
    ];
  });

test.each([
  ["other tools' headings", renameColumns({ position: "rank", clicked: "click", list: "search_id", query: "q" })],
  ["the headings of web analytics", renameColumns({ url: "Page URL", title: "Page Title", time: "Date" })],
  ["positions from 0", rows.map((row) => ({ ...row, position: row.position - 1 }))],
  ["dwell in seconds", rows.map(({ dwell_ms, ...row }) => ({ ...row, dwell_seconds: dwell_ms && dwell_ms / 1000 }))],
  ["columns that say nothing", rows.map((row, index) => ({ "": index, ...row, rank: 7, country: "New Zealand" }))],
  ["nested records of actions", toJsonLines(toActionRecords("click"))],
  ["its own word for a click", toJsonLines(toActionRecords("tap")), "--action", "tap=click"],
])("the answer is the same with %s", async (_, log, ...flags) => {
  expect(await result("replay", log, ...flags)).toEqual(clean);
});

test.each(["position", "clicked", "list", "query", "url", "title", "text", "tags", "dwell_ms"])(
  "%s under an unknown heading is refused with the flag that fixes it",
  async (name) => {
    const log = renameColumns({ [name]: "Spalte" });
    expect(await getError(log)).toContain(`--column ${name}=Spalte`);
    expect(await result("replay", log, "--column", `${name}=Spalte`)).toEqual(clean);
  },
);

test.each([
  [
    /both rank and pos .*--column position=rank/,
    renameColumns(
      { position: "rank" },
      rows.map((row) => ({ ...row, pos: 1 })),
    ),
  ],
  [/id never repeats.*--column id= /, rows.map((row, id) => ({ id, ...row }))],
  [
    /Page URL is the same in all rows of a list/,
    rows.map(({ url, ...row }) => ({ ...row, "Page URL": `/search/${row.list}` })),
  ],
  [/no list column/, rows.map(({ user, time, title, clicked }) => ({ user, time, title, clicked: clicked || "" }))],
  [/--action NAME=click, of: hover, tap/, toJsonLines(toActionRecords("tap"))],
  [/digits of a date/, rows.map((row) => ({ ...row, time: row.time.replace(/\D/g, "").slice(0, 10) }))],
])("an ambiguous log is refused with the flag that resolves it: %s", async (message, log) => {
  expect(await getError(log)).toMatch(message);
});

test.each([
  ["top results", (row) => ({ ...row, position: row.position === 1 && !row.clicked ? "top" : row.position })],
  ["clicks", (row) => ({ ...row, dwell_ms: row.dwell_ms % 2 ? "long" : row.dwell_ms })],
])("bad rows are not left out when they hold many of the %s", async (what, corrupt) => {
  expect(await getError(rows.map(corrupt), "--skip-bad-rows")).toContain(`many of the ${what}`);
});

test("a log can be said to have no positions, and the verdict then claims no gain over the site's order", async () => {
  const { stdout } = await penchant(
    ["replay", "-", "--column", "position="],
    csv(renameColumns({ position: "Spalte" })),
  );
  expect(stdout).toContain("a random order");
  expect(stdout).toContain("Columns ignored: Spalte.");
});

test("every run says which columns it used and ignored, and a report opens with a verdict and a step", async () => {
  const log = csv(renameColumns({ position: "rank" }).map((row) => ({ ...row, country: "NZ" })));
  const expected = /Columns used: user, time, .*rank as position.*Columns ignored: country\./s;
  expect((await penchant(["analyze", "-", "--json"], log)).stderr).toMatch(expected);
  const { stdout } = await penchant(["replay", "-"], log);
  expect(stdout).toMatch(expected);
  expect(stdout).toMatch(/^Would Penchant have helped\?\n(Yes|No|This log cannot tell): .*\nNext: .*\n {2}AUC: How/s);
});

test("one run names a candidate for every missing column", async () => {
  const visits = rows.map(({ user, time, url, title }) => ({ Besucher: user, Zeit: time, Adresse: url, Titel: title }));
  for (const log of [visits, toJsonLines(visits)]) {
    const message = await getError(log);
    expect(message).toMatch(/--column user=HEADING, where HEADING is one of: .*Besucher/);
    expect(message).toContain("--column time=Zeit");
    expect(message).toContain("--column url=Adresse, --column title=Titel");
  }
});

test("a log without a header row is refused without printing its values", async () => {
  expect(await getError("secret,2024-05-17T09:30:00Z,/a\n")).toMatch(/^penchant: the log has no header row[^/]*$/);
});

test.each([
  ["purchase and add_to_cart", (index) => ({ event: ["add_to_cart", "purchase", "view"][index % 3] })],
  ["clicks without impressions", () => ({ event: "click" })],
  ["order lines", (index) => ({ "Order ID": index, Quantity: 1 + (index % 2) })],
])("a log of %s is read as visits", async (_, getFields) => {
  const visits = Array.from({ length: 200 }, (_, index) => ({ user: index % 25, time: index, sku: `p${index % 7}` }));
  const orders = visits.map((row, index) => ({ ...row, ...getFields(index) }));
  const unused = { ...orders[0], ...("event" in orders[0] ? { event: "remove_from_cart" } : { Quantity: -1 }) };
  expect(await buildGroupsFile([...orders, { ...unused, time: 999, sku: "other" }])).toBe(
    await buildGroupsFile(visits),
  );
});

test("a purchase is a click on its impression, or a visit if its list did not show the item", async () => {
  const shared = { user: "a", time: 1, list: "x" };
  const impressions = [1, 2].map((position) => ({ ...shared, action: "impression", id: position, position }));
  const purchases = [2, 3].map((id) => ({ ...shared, time: 5, action: "purchase", id }));
  expect(await result("replay", [...impressions, ...purchases])).toMatchObject({
    log: { rows: 3, lists: 1, visits: 1 },
    mrr: { source: 0.5 },
  });
});

const ubi = join(root, "..", "shared", "pages", "logs", "opensearch-ubi.ndjson.gz");

test.skipIf(!existsSync(ubi))("OpenSearch's sample is read, top results and all (needs ../shared)", async () => {
  const { description } = await result("analyze", gunzipSync(readFileSync(ubi)), "--skip-bad-rows");
  expect(description.clickRanks[0].count).toBeGreaterThan(description.clickRanks[4].count);
});
