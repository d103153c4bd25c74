// Checks the figures in docs/model.md. They need the logs and pages in ../shared.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { loadMeaning, open } from "penchant";
import { describe, expect, test } from "vitest";
import { FEED_TASKS } from "../../bench/replay.mjs";
import { root } from "../../scripts/lib/run.mjs";

const shared = join(root, "..", "shared");
const readJson = (path) => JSON.parse((path.endsWith(".gz") ? gunzipSync : String)(readFileSync(join(shared, path))));
const meaning = await loadMeaning(readFileSync(join(root, "meaning", "en.bin")));
const NOW = 1.75e12;
const computeShare = (values, predicate) => values.filter(predicate).length / values.length;

async function createReader(items, options = { meaning }) {
  const profile = await open({ storage: "memory", ...options });
  await profile.learn(items.map((item, n) => ({ type: "visit", item, time: NOW - (items.length - n) * 3.6e6 })));
  return profile;
}

describe.skipIf(!existsSync(join(shared, "replay")))("replayed logs (needs ../shared)", () => {
  // Each bound is the figure in docs/model.md: first without a pack, then with it.
  const MIN_AUC = {
    // biome-ignore lint/suspicious/noApproximativeNumericConstant: a measured AUC, not ln 2
    "feed mean": [0.693, 0.723],
    returns: [0.916, 0.916],
    "search-long": [0.732, 0.736],
    "search-senses": [0.904, 0.927],
    "search-senses:titles": [0.845, 0.869],
  };
  const MAX_NEW_TOP = {
    "search-aside": [0.003, 0],
    "search-en": [0, 0.009],
    "search-zh": [0.015, 0.021],
    "search-named": [0, 0.003],
    "search-senses-aside": [0.078, 0.067],
  };
  const MAX_WORSE = { "search-aside": [0.027, 0.021], "search-en": [0.009, 0.009], "search-zh": [0.026, 0.031] };

  test.each([
    ["without a pack", [], 0],
    ["with the pack", ["--meaning"], 1],
  ])("%s", { timeout: 600_000 }, (_, flags, column) => {
    const command = [join(root, "bench", "replay.mjs"), join(shared, "replay"), "--json", ...flags];
    const table = JSON.parse(execFileSync("node", command, { cwd: root, encoding: "utf8" }));
    for (const [task, bounds] of Object.entries(MIN_AUC)) {
      expect.soft(table[task].auc, task).toBeGreaterThanOrEqual(bounds[column]);
    }
    for (const [task, bounds] of Object.entries(MAX_NEW_TOP)) {
      expect.soft(table[task].newTop, task).toBeLessThanOrEqual(bounds[column]);
    }
    for (const [task, bounds] of Object.entries(MAX_WORSE)) {
      expect.soft(table[task].auc, task).toBeGreaterThan(table[task].source - 0.0035);
      expect.soft(table[task].worse, task).toBeLessThanOrEqual(bounds[column]);
    }
    for (const task of [...FEED_TASKS, "returns", "search-long"]) {
      expect.soft(table[task].calibrationError, task).toBeLessThanOrEqual(0.03);
      expect.soft(table[task].logLossSaved, task).toBeGreaterThan(0);
    }
  });

  test("at most 3% of the rows of unrelated searches are called similar or fitting", async () => {
    const { items, people } = readJson("replay/search-aside.json.gz");
    const rows = [];
    for (const events of people) {
      const profile = await open({ storage: "memory", meaning });
      for (const { shown, item, ...event } of events) {
        const list = event.items?.map((n) => items[n]);
        if (list) rows.push(...profile.explain(list, { query: event.query, time: event.time }));
        await profile.learn(list ? { ...event, items: list } : { ...event, item: items[item] });
      }
      await profile.close();
    }
    expect(computeShare(rows, (row) => row.reasons.some(({ kind }) => /similar|interest/.test(kind)))).toBeLessThan(
      0.03,
    );
  });
});

describe.skipIf(!existsSync(join(shared, "pages")))("real reading (needs ../shared)", () => {
  test("its interests are its five subjects, under plain names", async () => {
    const { interests } = await (await createReader(readJson("pages/reading.json"))).summary();
    const names = [/^Rust$/, /astronomy/, /^Privacy/, /^Cooking$/, /^(Bike|Cycling)/];
    expect(interests.map(({ label }) => label)).toEqual(names.map((name) => expect.stringMatching(name)));
  });

  test("four in five unseen pages on its subjects get a reason", async () => {
    const [reading, stories, rows] = [readJson("pages/reading.json"), readJson("pages/stories.json.gz"), []];
    for (const fold of [0, 1, 2, 3, 4]) {
      const profile = await createReader(reading.filter((_, n) => n % 5 !== fold));
      for (const [n, page] of reading.entries()) {
        if (n % 5 !== fold || page.subject === "noise") continue;
        const list = [...stories.slice(10_000 + 9 * n, 10_009 + 9 * n), page];
        rows.push(profile.explain(list, { time: NOW }).find((row) => row.item === page));
      }
    }
    expect(computeShare(rows, (row) => row.reasons.some(({ kind }) => kind !== "others"))).toBeGreaterThan(0.8);
  });

  // A title counts as plainly on a topic if it holds one of these model-written words.
  test.each([
    [
      "technology/artificial-intelligence",
      /\b(AI|AGI|LLMs?|(Chat)?GPT|OpenAI|Anthropic|Claude|Copilot|DeepSeek|(machine|deep) learning|neural net\w*)\b/,
    ],
    ["technology/databases", /\b(postgres\w*|sqlite|sql|databases?|mysql)\b/i],
    ["technology/security", /\b(malware|vulnerabilit\w+|ransomware|phishing|exploits?|backdoors?)\b/i],
    ["technology/operating-systems", /\b(linux|ubuntu|debian|freebsd|windows 1[01]|macos|operating systems?)\b/i],
    ["technology/web-development", /\b(css|html|react|frontend|javascript|web development)\b/i],
    ["technology/social-media", /\b(facebook|twitter|instagram|tiktok|social media|bluesky)\b/i],
    ["science/space", /\b(telescopes?|astronom\w+|nasa|galax(y|ies)|spacecraft|asteroids?|comets?|black holes?)\b/i],
    ["science/physics", /\b(physics|physicists?|quantum|particles?)\b/i],
    ["science/mathematics", /\b(math|maths|mathemati\w+|theorems?|algebra|calculus|geometry)\b/i],
    ["business/cryptocurrency", /\b(bitcoin|cryptocurrenc\w+|blockchain|ethereum|stablecoins?|crypto)\b/i],
    ["transport/electric-vehicles", /\b(tesla|EVs?|electric (cars?|vehicles?))\b/i],
    ["nature/climate", /\b(climate|emissions|global warming|pollution)\b/i],
    ["games/chess", /\bchess\b/i],
    ["games/video", /\b(video ?games?|nintendo|playstation|xbox|gaming|minecraft)\b/i],
    ["music", /\b(music|musical|songs?|guitar|piano|jazz)\b/i],
  ])("muting %s catches three quarters of it, and little else", async (value, words) => {
    // The thresholds were chosen on the other half.
    const stories = readJson("pages/stories.json.gz").filter((_, n) => n % 2 === 1);
    const profile = await createReader([]);
    await profile.setRules({ kind: "topic", value, action: "block" });
    const rows = profile.rank(stories);
    const caught = (isOn) =>
      computeShare(
        rows.filter((row) => words.test(row.item.title) === isOn),
        (row) => row.blocked,
      );
    expect(caught(true)).toBeGreaterThanOrEqual(0.75);
    expect(caught(false)).toBeLessThanOrEqual(0.03);
  });

  test("five dislikes halve a subject's share of the top ten", async () => {
    const [stories, isAi] = [readJson("pages/stories.json.gz"), ({ title }) => /\b(AI|LLMs?|ChatGPT)\b/.test(title)];
    const profile = await createReader([]);
    const disliked = stories.filter(isAi).slice(0, 5);
    await profile.learn(disliked.map((item) => ({ type: "dislike", item, time: NOW })));
    const feeds = Array.from({ length: 50 }, (_, n) => stories.slice(1000 + 30 * n, 1030 + 30 * n));
    const top = (order) => feeds.flatMap((feed) => order(feed).slice(0, 10)).filter(isAi).length;
    expect(top((feed) => profile.rank(feed, { time: NOW }).map((row) => row.item))).toBeLessThan(
      top((feed) => feed) / 2,
    );
  });
});
