import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { createTemporaryDirectory } from "../support/index.js";
import { csv, generateSearchRows, penchant, result, shuffled } from "../support/logs.js";

const directory = createTemporaryDirectory();
afterAll(directory.remove);

const rows = [...generateSearchRows({ people: 4, days: 5, rate: ({ liked }) => (liked ? 0.7 : 0.1) })].map(
  (row, index) => ({
    ...row,
    time: row.time.replace("2024-05-13", "2024-05-03"),
    title: `${row.title}; "café"`,
    tags: ["long read", row.vertical],
    dwell_ms: row.clicked ? 1000 + 97 * index : null,
  }),
);
const mapRows = (change) => rows.map((row) => ({ ...row, ...change(row, new Date(row.time)) }));
const formatLocalTime = (locale) => (_, date) => ({
  time: date.toLocaleString(locale, { timeZone: "UTC" }).replace(",", "").replace("\u202F", " "),
});
const runReplayAndAnalyze = (log, ...flags) =>
  Promise.all(["replay", "analyze"].map((name) => result(name, log, ...flags)));
const clean = await runReplayAndAnalyze(rows);

const formatGermanRow = (row, date) => ({
  ...formatLocalTime("de-DE")(row, date),
  clicked: row.clicked ? "WAHR" : "FALSCH",
  dwell_ms: row.dwell_ms?.toLocaleString("de-DE"),
});

test.each([
  ["rows in any order", shuffled(rows)],
  ["JSON Lines", mapRows((_, date) => ({ time: +date })).reduce((text, row) => `${text}${JSON.stringify(row)}\n`, "")],
  ["Unix seconds", mapRows((_, date) => ({ time: date / 1000 }))],
  ["Unix microseconds", mapRows((_, date) => ({ time: `${+date}000` }))],
  ["Unix nanoseconds", mapRows((_, date) => ({ time: `${+date}000000` }))],
  ["dates as bare digits", mapRows(({ time }) => ({ time: time.replace(/\D/g, "").slice(0, 12) }))],
  ["times with an offset", mapRows((_, date) => ({ time: new Date(+date + 72e5).toJSON().replace("Z", "+02:00") }))],
  [
    "an offset after a space",
    mapRows((_, date) => ({ time: new Date(+date + 72e5).toJSON().replace("T", " ").replace(".000Z", " +0200") })),
  ],
  ["RFC 822 dates", mapRows((_, date) => ({ time: date.toUTCString() }))],
  [
    "dates in English prose",
    mapRows((_, date) => ({
      time: date.toLocaleString("en-US", { dateStyle: "long", timeStyle: "medium", timeZone: "UTC" }),
    })),
  ],
  ["a German spreadsheet", `\uFEFFsep=;\n${csv(mapRows(formatGermanRow), ";")};;;\n`.replaceAll("\n", "\r\n")],
  ["American dates", mapRows(formatLocalTime("en-US"))],
  ["British dates", mapRows(formatLocalTime("en-GB"))],
  ["UTF-16 with tabs", Buffer.from(`\uFEFF${csv(rows, "\t")}`, "utf16le")],
  ["Windows-1252", Buffer.from(csv(rows), "latin1"), "--encoding", "windows-1252"],
  ["a title, and headings in capitals", `Searches in May\n\n${csv(rows).replace(/.*/, (line) => line.toUpperCase())}`],
  ["a row for the showing and one for the click", [...mapRows(() => ({ clicked: 0 })), ...rows]],
  ["other headings", csv(rows).replace("user,time", "Visitor,at"), "--column", "user=Visitor", "--column", "time=at"],
])("the result is the same with %s", async (_, log, ...flags) => {
  expect(await runReplayAndAnalyze(log, ...flags)).toEqual(clean);
});

const HEAD = 'user,time,list,position,title,clicked\r\na,1700000000,x,1,"two\r\nlines",1\r\n\r\n';

test.each([
  [",1700000000,x,2,secret,0", "user is empty"],
  ["a,secret,x,2,secret,0", "time must be ISO 8601"],
  ["a,1.7E+12,x,2,secret,0", "time was rounded"],
  ["a,45400.25,x,2,secret,0", "time looks like a spreadsheet's count of days"],
  ["a,01/02/2024 10:00,x,2,secret,0", "time may have its day or its month first"],
  ["a,45429,x,2,secret,0", "time looks like a spreadsheet's count of days"],
  ["a,240517,x,2,secret,0", "time is a number, but neither"],
  ["a,170520240930,x,2,secret,0", "time is a number, but neither"],
  ["a,1700000000,x,-1,secret,0", "position must be a whole number"],
  ["a,1700000000,,2,secret,0", "list is empty, though the item was shown"],
  ["a,1700000000,x,,secret,0", "position is empty"],
  ["a,1700009999,x,1,secret,0", "its list had another item at this position"],
  ["a,1700000000,x,2,,0", "id, url and title are all empty"],
  ["a,1700000000,x,2,secret,secret", "clicked must be"],
  ["a,1700000000,x,2,secret, secret,0", "it has 7 cells and the header has 6"],
  ['a,1700000000,x,2,"secret,0\r\na,1700000000,x,3,secret,0', "a quotation mark"],
  ["a,1700000000,x,2,secr\xE9t,0", "it is not UTF-8"],
  [`a,1700000000,x,2,${"secret".repeat(1e6)},0`, "it is longer than 4 MB"],
])("bad row %# is named by line and cause, without its text", async (row, cause) => {
  const { code, stdout, stderr } = await penchant(["replay", "-"], Buffer.from(`${HEAD}${row}\r\n`, "latin1"));
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toContain(`line 5: ${cause}`);
  expect(stderr).not.toContain("secret");
});

test("bad rows can be left out, and are then counted", async () => {
  const log = `${HEAD}a,never,x,2,b,0\na,1700000000,x,3,c,0`;
  const { code, stdout, stderr } = await penchant(["replay", "-", "--skip-bad-rows", "--json"], log);
  expect(code).toBe(0);
  expect(JSON.parse(stdout).log).toMatchObject({ rows: 2, skipped: { count: 1 } });
  expect(stderr).toContain("line 5: time");
});

test.each([
  [0, ["--help"], "", /penchant replay LOG/],
  [0, ["--version"], "", /^\d+\.\d+\.\d+/],
  [2, [], "", /one of: replay, analyze, groups/],
  [2, ["replay"], "", /one log/],
  [2, ["replay", "-", "--bogus"], "", /--bogus/],
  [2, ["replay", "-", "--target", "index"], "", /--target/],
  [2, ["replay", "-", "--column", "who=a"], HEAD, /--column takes/],
  [2, ["analyze", "-", "--time-zone", "Mars"], HEAD, /--time-zone/],
  [2, ["groups", "-"], "", /-o FILE/],
  [1, ["replay", "absent.csv"], "", /cannot read absent\.csv: there is no such file/],
  [1, ["replay", "docs"], "", /cannot read docs: it is a directory/],
  [1, ["replay", "-", "--pack", "absent.bin"], HEAD, /cannot read absent\.bin: there is no such file/],
  [1, ["replay", "-", "--report", "docs"], HEAD, /cannot write docs: it is a directory/],
  [1, ["replay", "-", "--report", "absent/report.html"], HEAD, /cannot write absent.report\.html: there is no such/],
  [1, ["replay", "-"], "", /empty/],
  [1, ["replay", "-"], "who,time,title\na,1,b", /no column for user.*--column user=.*one of: who/],
  [1, ["replay", "-"], '{"user":"a","time":1,"id":1}\n{"user":', /line 2: it is not one JSON object/],
  [1, ["replay", "-"], HEAD, /no list has both/],
  [1, ["analyze", "-"], "user,time,title\na,1,b", /only visits.*unclicked/],
  [1, ["groups", "-", "-o", join(directory.path, "groups.json")], HEAD, /needs 20 people/],
])("exit code %i for %j", async (expected, args, log, message) => {
  const { code, stdout, stderr } = await penchant(args, log);
  expect(code).toBe(expected);
  expect(expected === 0 ? stdout : stderr).toMatch(message);
});

test("a result never replaces its log", async () => {
  const path = join(directory.path, "log.csv");
  writeFileSync(path, csv(rows));
  expect((await penchant(["replay", path, "--report", path])).code).toBe(2);
  expect(readFileSync(path, "utf8")).toBe(csv(rows));
});
