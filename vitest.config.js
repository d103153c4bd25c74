import { defineConfig } from "vitest/config";

const project = (name, timeout, directory = name) => ({
  test: {
    name,
    include: [`tests/${directory}/*.test.{js,mjs,ts}`],
    testTimeout: timeout,
    hookTimeout: timeout,
    expect: { poll: { timeout: 20_000 } },
  },
});

export default defineConfig({
  test: {
    // Most files start a browser, and several at once starve a small machine.
    fileParallelism: false,
    projects: [
      project("node", 60_000),
      project("browser", 120_000),
      project("extension", 120_000),
      project("packaging", 180_000),
      project("bundlers", 900_000, "packaging/bundlers"),
    ],
  },
});
