// Times `penchant index` beside Pagefind's indexer on built sites.
// Usage: node bench/index-site.mjs DIRECTORY... Build the package first. It needs a POSIX shell.
import { execFileSync } from "node:child_process";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root } from "../scripts/lib/run.mjs";

const ROUND_COUNT = Number(process.env.ROUNDS ?? 3);
using scratch = mkdtempDisposableSync(join(tmpdir(), "penchant-index-"));

/** Returns the wall time, and the CPU time of the process and its children, in seconds. */
function timeCommand(args) {
  const start = performance.now();
  const output = execFileSync("sh", ["-c", '"$@" >/dev/null 2>&1 && times', "sh", process.execPath, ...args], {
    encoding: "utf8",
  });
  const childTimes = [...output.matchAll(/(\d+)m([\d.]+)s/g)].slice(2);
  const cpu = childTimes.reduce((sum, [, minutes, seconds]) => sum + 60 * Number(minutes) + Number(seconds), 0);
  return { wall: (performance.now() - start) / 1000, cpu };
}

const table = [];
for (const site of process.argv.slice(2)) {
  const commands = [
    [join(root, "dist", "cli.js"), "index", site, "-o", join(scratch.path, "catalogue.bin")],
    [join(root, "node_modules", ".bin", "pagefind"), "--site", site, "--output-path", join(scratch.path, "pagefind")],
  ];
  const rounds = Array.from({ length: ROUND_COUNT }, () => commands.map(timeCommand));
  for (const clock of ["wall", "cpu"]) {
    const [penchant, pagefind] = [0, 1].map((index) => Math.min(...rounds.map((round) => round[index][clock])));
    const figures = Object.entries({ penchant, pagefind, ratio: pagefind / penchant });
    table.push({
      site,
      clock,
      ...Object.fromEntries(figures.map(([name, value]) => [name, Number(value.toFixed(2))])),
    });
  }
}
console.log(`Seconds, the minimum of ${ROUND_COUNT} rounds`);
console.table(table);
