// `penchant index --log` and `--keep`, and the code of docs/guides/shop.md.
import { mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { loadCatalogue, open } from "../../dist/index.js";
import { bundleModule, findCodeBlock } from "../support/guides.js";
import { createSeededRng, csv, penchant } from "../support/logs.js";

const DAY_MS = 86_400_000;
const END_TIME = Date.UTC(2026, 5, 1);
const [SEGMENT_COUNT, SEGMENT_SIZE] = [20, 20];

/** Product `n` is in segment `n % 20`, which its words do not reveal. The last four are never bought. */
const PRODUCTS = Array.from({ length: SEGMENT_COUNT * SEGMENT_SIZE + 4 }, (_, n) => ({
  id: `p${n}`,
  title: `Product q${n}`,
  tags: [n % 3 ? "small" : "large"],
  price: n,
  stock: n % 7,
  supplier: "Acme",
}));
const getSegment = ({ id }) => Number(id.slice(1)) % SEGMENT_COUNT;

/** Each customer buys six products of one segment, the low numbers more often. */
function createOrders(customerCount) {
  const random = createSeededRng(1);
  return Array.from({ length: 6 * customerCount }, (_, row) => {
    const customer = Math.floor(row / 6);
    const product = (customer % SEGMENT_COUNT) + SEGMENT_COUNT * Math.floor(SEGMENT_SIZE * random() ** 2);
    return {
      user: `c${customer}`,
      time: Math.floor(END_TIME - 60 * DAY_MS * random()),
      id: `p${product}`,
      action: "purchase",
    };
  });
}

async function buildCatalogue(orders, ...flags) {
  using directory = mkdtempDisposableSync(join(tmpdir(), "penchant-"));
  const [log, output] = ["orders.csv", "catalogue.bin"].map((name) => join(directory.path, name));
  writeFileSync(log, csv(orders));
  const run = await penchant(["index", "-", "--log", log, "-o", output, ...flags], JSON.stringify(PRODUCTS));
  return run.code === 0 ? { ...run, bytes: readFileSync(output) } : run;
}

async function recommendFrom({ bytes }, options) {
  const profile = await open({ storage: "memory" });
  return profile.recommend(await loadCatalogue(bytes), { time: END_TIME, ...options });
}

const ORDERS = createOrders(1000);
let shop;
beforeAll(async () => {
  shop = await buildCatalogue([...ORDERS, { ...ORDERS[0], id: "discontinued" }], "--keep", "price,stock");
}, 60_000);

test("prints held-out recall beside the baselines, the unmatched rows and the dropped fields", () => {
  const getRecall = (method) => Number(shop.stdout.match(new RegExp(`${method} +([\\d.]+)%`))[1]);
  expect(getRecall("with the log")).toBeGreaterThan(3 * Math.max(getRecall("without it"), getRecall("Best-sellers")));
  expect(shop.stdout).toMatch(/match no item: 1, starting with line 6002/);
  expect(shop.stdout).toMatch(/not stored.*: supplier/);
});

test("the guide's code recommends, filters, pages and ranks", async () => {
  vi.stubGlobal("fetch", async () => new Response(shop.bytes));
  onTestFinished(() => vi.unstubAllGlobals());
  const code = await bundleModule(findCodeBlock("shop", "getForYou"));
  const guide = await import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`);

  const bestSellers = guide.getForYou();
  expect(bestSellers.map(({ item, reasons }) => [item.price < 20 && item.stock > 0, reasons[0].kind])).toEqual(
    Array(10).fill([true, "popular"]),
  );
  const together = guide.getBoughtTogether([PRODUCTS[3], PRODUCTS[8]]);
  expect(new Set(together.map(({ item }) => getSegment(item)))).toEqual(new Set([3, 8]));
  expect(together[0].reasons[0]).toMatchObject({ kind: "together", bought: true });

  await guide.recordPurchase(PRODUCTS[25]);
  expect(guide.getForYou().map(({ item }) => getSegment(item))).toEqual(Array(10).fill(5));
  const pages = [0, 1].flatMap((page) => guide.getCategoryPage("large", page)).map(({ item }) => item);
  expect(new Set(pages.filter(({ tags }) => tags[0] === "large")).size).toBe(20);
  expect(guide.sortResults(PRODUCTS.slice(40, 50), "product")[0].item.id).toBe("p45");
});

test("says “this week” only in the days after the log ends, and “bought” only of purchases", async () => {
  const burst = Array.from({ length: 100 }, (_, n) => ({ user: `n${n}`, time: END_TIME - n - 1, id: "p50" }));
  const views = await buildCatalogue([...ORDERS, ...burst].map((row) => ({ ...row, action: "visit" })));
  const getFirstReason = async (options) => (await recommendFrom(views, options))[0].reasons[0];
  expect(await getFirstReason()).toMatchObject({ kind: "popular", thisWeek: true });
  expect(await getFirstReason({ time: END_TIME + 9 * DAY_MS })).toMatchObject({ kind: "popular", thisWeek: false });
  expect(await getFirstReason({ like: PRODUCTS[3] })).toMatchObject({ kind: "together", bought: false });
});

test("the same log gives the same bytes, in any order of rows", async () => {
  expect((await buildCatalogue(ORDERS.toReversed(), "--keep", "price,stock")).bytes.equals(shop.bytes)).toBe(true);
});

test("four people's unusual purchases cannot be read back, however often they repeat them", async () => {
  const unusual = [400, 401, 402, 7, 12];
  const plant = (user) =>
    Array.from({ length: 500 }, (_, n) => ({ user, time: END_TIME - n, id: `p${unusual[n % 5]}`, action: "purchase" }));
  const planted = await buildCatalogue([...ORDERS, ...["a", "b", "c", "d"].flatMap(plant)]);
  for (const product of unusual) {
    const rows = await recommendFrom(planted, { like: PRODUCTS[product] });
    expect(rows.filter(({ item }) => unusual.includes(Number(item.id.slice(1))) && product < 400)).toEqual([]);
    expect(rows.filter(({ reasons }) => product >= 400 && reasons[0]?.kind === "together")).toEqual([]);
  }
  // A planted item is indistinguishable from one that nobody bought.
  const recommendIds = async (product) =>
    (
      await recommendFrom(planted, {
        like: PRODUCTS[product],
        exclude: [PRODUCTS[400], PRODUCTS[403]],
        tags: ["small"],
      })
    ).map(({ item }) => item.id);
  expect(await recommendIds(400)).toEqual(await recommendIds(403));
});

test("a small log is used for popularity alone", async () => {
  const { stdout } = await buildCatalogue(createOrders(20), "--json");
  expect(JSON.parse(stdout).log).toMatchObject({ logUse: "counts", recall: null, users: 20 });
});

test.each([
  [[{ user: "a", time: END_TIME, id: "unknown" }], [], "no row of the log matches an item"],
  [ORDERS.slice(0, 9), ["--keep", "prize"], "none has prize"],
])("bad input is refused with its cause (%#)", async (orders, flags, cause) => {
  expect((await buildCatalogue(orders, ...flags)).stderr).toContain(cause);
});
