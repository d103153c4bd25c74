// The globals of a page in the storage tests.
import { loadMeaning, open } from "/index.js";

const name = location.search.slice(1);
const SUBJECTS = ["telescope mirror", "sourdough starter", "canoe paddle", "snare drum"];
const STORE_NAMES = ["journal", "pages", "state"];
const { put } = IDBObjectStore.prototype;

const awaitRequest = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** About 400 bytes as a visit, so that 300 make pages and a snapshot. */
const item = (id, subject = id % 4) => ({
  id,
  url: `https://${SUBJECTS[subject].split(" ")[0]}.example/${id}`,
  title: `${SUBJECTS[subject]} ${id}`,
  text: `All about the ${SUBJECTS[subject]}. `.repeat(10),
});

/** Runs `work` on the object stores, as any script of the page could. */
async function withStores(work) {
  const database = await awaitRequest(indexedDB.open(`penchant:${name}`));
  const transaction = database.transaction(STORE_NAMES, "readwrite");
  const ended = new Promise((resolve) => transaction.addEventListener("complete", resolve));
  const result = await work(
    Object.fromEntries(STORE_NAMES.map((storeName) => [storeName, transaction.objectStore(storeName)])),
  );
  await ended;
  database.close();
  return result;
}

/** Every stored value, as `[storeName, key, text]` with a character for each byte. */
const dumpStores = () =>
  withStores(async (stores) => {
    const values = [];
    for (const [storeName, store] of Object.entries(stores))
      for (const key of await awaitRequest(store.getAllKeys()))
        values.push([
          storeName,
          key,
          Array.from(await awaitRequest(store.get(key)), (byte) => String.fromCharCode(byte)).join(""),
        ]);
    return values;
  });

Object.assign(window, {
  DAY: 86_400_000,
  databaseName: `penchant:${name}`,
  openProfile: open,
  loadPack: () => loadMeaning("/en.bin"),
  awaitRequest,
  item,
  withStores,
  dumpStores,
  storeContains: async (text) => (await dumpStores()).some(([, , value]) => value.includes(text)),
  visit: (id, subject, more) => ({ type: "visit", item: item(id, subject), ...more }),
  visits: (count, first = 0) => Array.from({ length: count }, (_, n) => visit(first + n)),
  /** The subject that the profile puts first. */
  getTopSubject: () =>
    profile.rank(
      [0, 1, 2, 3].map((subject) => item(-1 - subject, subject)),
      { ordered: false },
    )[0].from,
  getScores: () => [0, 1, 2, 3].map((subject) => profile.interest(item(-1 - subject, subject), { time: 2e12 })),
  listItemIds: async () => [...(await profile.export()).matchAll(/\titem=([^\t\n]+)/g)].map((match) => match[1]).sort(),
  getHealth: () => [profile.status.storage, profile.status.events, profile.status.problem?.code ?? "fine"],
  getErrorCode: (promise) =>
    promise.then(
      () => "resolved",
      (error) => error.code,
    ),
  fillDisk(isFull = true) {
    const refuse = () => {
      throw new DOMException("", "QuotaExceededError");
    };
    IDBObjectStore.prototype.put = isFull ? refuse : put;
  },
  /** Keeps the profile's next transaction from ending, as long work would. */
  holdTransactions() {
    const { getAll } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.getAll = function (...args) {
      if (this.name !== "pages") return getAll.apply(this, args);
      Object.assign(IDBObjectStore.prototype, { getAll });
      const spin = () => this.count().addEventListener("success", spin);
      spin();
      window.isHolding = true;
      // Its answer never comes.
      const request = getAll.apply(this, args);
      Object.defineProperty(request, "onsuccess", { set() {} });
      Object.defineProperty(request, "error", {
        get: () => this.transaction.error ?? new DOMException("", "AbortError"),
      });
      return request;
    };
  },
  /** Opens the profile, or opens it again. `notices` lists each change of problem that a listener saw. */
  async start(options) {
    await window.profile?.close();
    Object.assign(window, { profile: await open({ name, ...options }), notices: [], changes: 0 });
    profile.subscribe(() => {
      const code = profile.status.problem?.code ?? "fine";
      if (code !== (notices.at(-1) ?? "fine")) notices.push(code);
      changes++;
    });
    return getHealth();
  },
});
