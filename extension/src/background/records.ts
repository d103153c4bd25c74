// The background's own small database. Content scripts can read `chrome.storage`, but not this.

const DATABASE_NAME = "penchant-extension";
const STORE_NAME = "records";

function awaitRequest<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function withStore<T>(mode: IDBTransactionMode, use: (store: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  const request = indexedDB.open(DATABASE_NAME);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE_NAME);
  const database = await awaitRequest(request);
  // Closing waits for the transaction.
  return awaitRequest(use(database.transaction(STORE_NAME, mode).objectStore(STORE_NAME))).finally(() =>
    database.close(),
  );
}

export const readRecord = <T>(key: IDBValidKey) => withStore<T | undefined>("readonly", (store) => store.get(key));
export const readRecords = <T>(keys: IDBKeyRange) => withStore<T[]>("readonly", (store) => store.getAll(keys));
export const readKeys = (keys: IDBKeyRange) => withStore("readonly", (store) => store.getAllKeys(keys));
export const writeRecord = (key: IDBValidKey, value: unknown) =>
  withStore("readwrite", (store) => store.put(value, key));
export const removeRecords = (keys: IDBValidKey | IDBKeyRange) => withStore("readwrite", (store) => store.delete(keys));
