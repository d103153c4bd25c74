import type { Grouped, Reading } from "../logs/types.js";
import { describeLog, describeReading, formatCount, type Report } from "./report.js";

export function buildGroupsReport({ log, file }: Grouped, reading: Reading, path: string, bytes: number): Report {
  const rows = file.groups.map(({ name, people, favourites = [] }) => [
    name,
    formatCount(people),
    formatCount(favourites.length),
  ]);
  return {
    title: "Who reads alike?",
    verdict: `Wrote ${path} (${formatCount(Math.ceil(bytes / 1000))} kB). Items listed: ${formatCount(file.items?.length ?? 0)}.`,
    next: "Read the file, as it will be public. Then serve it with your site, and pass it to open({ groups }).",
    about: [describeLog(log), ...describeReading(reading)],
    sections: [{ title: "Groups", table: [["Name", "People", "Favourites"], ...rows] }],
  };
}
