import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Tools are installed here, outside the checkout, so that every clone shares them. */
export const cache = resolve(process.env.PENCHANT_CACHE ?? join(homedir(), ".cache", "penchant"));

const searchPath = [join(root, "node_modules", ".bin"), join(cache, "bin"), ...process.env.PATH.split(delimiter)];

/** The full path of the first of these programs that is installed, if any is. */
export function which(...names) {
  return names.flatMap((name) => searchPath.map((directory) => resolve(directory, name))).find(existsSync);
}

function spawn(command, args, { env, ...options }) {
  const PATH = searchPath.join(delimiter);
  return spawnSync(command, args, { cwd: root, encoding: "utf8", env: { ...process.env, PATH, ...env }, ...options });
}

/** Ends the script with a message and no stack trace. */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a program in the project root, and ends the script if it fails. Returns its output, if that is piped. */
export function run(command, args = [], options = {}) {
  const { status, error, stdout } = spawn(command, args, { stdio: "inherit", ...options });
  if (error?.code === "ENOENT") fail(`${command} is not installed. docs/development.md lists what is needed.`);
  if (status !== 0) fail(`Failed: ${command} ${args.join(" ")}`);
  return stdout;
}

/** What a program prints; empty when it is not installed. */
export function output(command, args) {
  return spawn(command, args, {}).stdout?.trim() ?? "";
}
