// Projects outside the checkout that install the packed tarball, as a user's would.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { promisify, stripVTControlCharacters } from "node:util";
import { createTemporaryDirectory, root } from "./index.js";

/** The variables of a user's shell, without what the test runner added, and with tools told not to call home. */
const { NODE_ENV, NODE_PATH, ...shell } = process.env;
const env = {
  ...shell,
  NEXT_TELEMETRY_DISABLED: "1",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_update_notifier: "false",
};

/** Runs a program to its end and resolves to what it printed. A failure carries that too. */
export async function exec(cwd, command, args, extraEnv) {
  const running = promisify(execFile)(command, args, { cwd, env: { ...env, ...extraEnv }, maxBuffer: 1e8 });
  const { stdout } = await running.catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** Packs the built package into `directory`, and resolves to the tarball's path. */
export async function pack(directory) {
  await exec(root, "npm", ["pack", "--ignore-scripts", "--pack-destination", directory]);
  return join(
    directory,
    readdirSync(directory).find((name) => name.endsWith(".tgz")),
  );
}

/**
 * A project made of copies of these directories of the checkout, with `packages` installed and Penchant from `source`
 * (default: a fresh tarball). Call `remove` when done.
 */
export async function createApp(directories, { packages = [], source } = {}) {
  const { path, remove } = createTemporaryDirectory();
  for (const directory of directories) {
    cpSync(join(root, directory), path, { recursive: true, filter: (file) => basename(file) !== "node_modules" });
  }
  if (!existsSync(join(path, "package.json"))) writeFileSync(join(path, "package.json"), '{ "type": "module" }');
  await exec(path, "npm", ["install", "--prefer-offline", `penchant@${source ?? (await pack(path))}`, ...packages]);
  const bin = (name) => join(path, "node_modules", ".bin", name);

  return {
    path,
    remove,
    /** Runs one of the project's programs. */
    run: (name, args, extraEnv) => exec(path, bin(name), args, extraEnv),
    /** Starts one of the project's programs, and resolves to `{ url, close }` once it prints its address. */
    start: (name, args, extraEnv) => startServer(path, bin(name), args, extraEnv),
  };
}

function startServer(cwd, command, args, extraEnv) {
  // In a process group of its own, so that its workers end with it.
  const server = spawn(command, args, { cwd, env: { ...env, ...extraEnv }, detached: true });
  const exited = once(server, "exit");
  async function close() {
    process.kill(-server.pid, "SIGKILL");
    await exited;
  }
  return new Promise((resolve, reject) => {
    let printed = "";
    function read(chunk) {
      printed += chunk;
      const url = stripVTControlCharacters(printed).match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];
      if (url) resolve({ url, close });
    }
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    exited.then(() => reject(new Error(`${command} ended early:\n${printed}`)), reject);
  });
}
