// An index of a list's lines, built on import and stored with the list. A background that has just started answers
// from it by binary search, without splitting or parsing a list of several hundred thousand lines.
import { getPlainHost, type Line } from "./parse.js";

/** Two strings of fixed-width records, which `chrome.storage` reads far faster than arrays. */
export interface LineIndex {
  /** The lines that name one plain host, sorted by that host. */
  hostLines: string;
  /** All other lines, in order. */
  otherLines: string;
}

/** A record is a line's offset and its number, each in this many base-36 digits. They hold up to 60 million. */
const FIELD_WIDTH = 5;
const RECORD_WIDTH = 2 * FIELD_WIDTH;
const REST_OF_LINE = /[^\r\n]*/y;

const encodeField = (value: number) => value.toString(36).padStart(FIELD_WIDTH, "0");

export function buildLineIndex(lines: readonly Line[]): LineIndex {
  const keyedRecords: string[] = [];
  const otherRecords: string[] = [];
  for (const { text, offset, number } of lines) {
    const host = getPlainHost(text);
    const record = encodeField(offset) + encodeField(number);
    // A space sorts before every character of a host.
    if (host) keyedRecords.push(`${host} ${record}`);
    else otherRecords.push(record);
  }
  const hostRecords = keyedRecords.sort().map((keyed) => keyed.slice(-RECORD_WIDTH));
  return { hostLines: hostRecords.join(""), otherLines: otherRecords.join("") };
}

function readLine(listText: string, records: string, recordIndex: number): Line {
  const start = recordIndex * RECORD_WIDTH;
  const offset = Number.parseInt(records.slice(start, start + FIELD_WIDTH), 36);
  const number = Number.parseInt(records.slice(start + FIELD_WIDTH, start + RECORD_WIDTH), 36);
  REST_OF_LINE.lastIndex = offset;
  return { offset, number, text: REST_OF_LINE.exec(listText)?.[0].trim() ?? "" };
}

export function* readOtherLines(listText: string, { otherLines }: LineIndex): Generator<Line> {
  for (let index = 0; index < otherLines.length / RECORD_WIDTH; index++) yield readLine(listText, otherLines, index);
}

/** Yields the lines whose plain host is exactly `host`. */
export function* findHostLines(listText: string, { hostLines }: LineIndex, host: string): Generator<Line> {
  const recordCount = hostLines.length / RECORD_WIDTH;
  const getHostAt = (index: number) => getPlainHost(readLine(listText, hostLines, index).text) ?? "";
  let low = 0;
  for (let high = recordCount; low < high;) {
    const middle = (low + high) >>> 1;
    if (getHostAt(middle) < host) low = middle + 1;
    else high = middle;
  }
  for (; low < recordCount && getHostAt(low) === host; low++) yield readLine(listText, hostLines, low);
}
