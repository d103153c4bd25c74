// Times the calls that wait for IndexedDB, beside IndexedDB used plainly with a row for each event.
import { loadMeaning, open } from "penchant";
import { createItems, createVisits } from "./items.js";
import { compareTimes, measureMs, median } from "./timing.js";

const awaitEvent = (request, event = "success") =>
  new Promise((resolve, reject) => {
    request.addEventListener(event, () => resolve(request.result));
    request.onerror = () => reject(request.error);
  });

async function openRowStore(name) {
  const request = indexedDB.open(name);
  request.onupgradeneeded = () => request.result.createObjectStore("rows", { autoIncrement: true });
  const database = await awaitEvent(request);
  return {
    put(events, options) {
      const transaction = database.transaction("rows", "readwrite", options);
      const rows = transaction.objectStore("rows");
      for (const event of events) rows.put(event);
      return awaitEvent(transaction, "complete");
    },
    read: () => awaitEvent(database.transaction("rows").objectStore("rows").getAll()),
  };
}

const createOptions = async (pack) => ({
  name: `bench-${pack}`,
  meaning: pack ? await loadMeaning("/meaning/en.bin") : undefined,
});

export async function storing({ count, pack }) {
  const [rows, openOptions, events] = [
    await openRowStore(`rows-${pack}`),
    await createOptions(pack),
    createVisits(count),
  ];
  let profile = await open(openOptions);
  const bulk = {
    "put rows": await measureMs(() => rows.put(events)),
    "learn many": await measureMs(() => profile.learn(events)),
  };
  const [read, opened, forgot] = [[], [], []];
  for (const site of [7, 8, 9]) {
    read.push(await measureMs(() => rows.read()));
    await profile.close();
    opened.push(await measureMs(async () => (profile = await open(openOptions))));
    forgot.push(await measureMs(() => profile.forget({ site: `site${site}.example` })));
  }
  const single = await compareTimes(
    {
      "bare put": (one) => rows.put(one),
      "strict put": (one) => rows.put(one, { durability: "strict" }),
      "learn one": (one) => profile.learn(one),
    },
    () => createVisits(1).map(({ type, item }) => ({ type, item })),
    400,
  );
  await profile.close();
  return { ...bulk, "read rows": median(read), open: median(opened), forget: median(forgot), ...single };
}

/** Opens what `storing` stored and uses it, for a page that has done nothing else to be measured. */
export async function reopen({ pack }) {
  const profile = await open(await createOptions(pack));
  const [{ item }] = createVisits(1);
  await profile.learn({ type: "visit", item });
  profile.rank(Array(100).fill(item));
  return { profile };
}

/** Stores a profile for a later page to open. Returns a list for that page to rank. */
export async function storeProfile({ count, pack }) {
  const profile = await open(await createOptions(pack));
  await profile.learn(createVisits(count));
  await profile.close();
  return createItems(10);
}
