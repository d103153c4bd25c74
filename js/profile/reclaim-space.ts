// Chromium keeps IndexedDB in LevelDB, where a deleted value stays in the files, and counts against the quota, until a
// compaction. No API requests one, and deleting the database does not reach a value that is still in the memtable.

const SCRATCH_DATABASE = "penchant-scratch";
/** LevelDB merges a file into the next level after 100 lookups that had to continue past it. */
const LOOKUP_COUNT = 300;
/** The flush and the merge run in the background, with no completion event. */
const BACKGROUND_WORK_MS = 60;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Makes Chromium flush its memtable and merge one level of files. In other browsers it has no effect. */
export async function reclaimSpace(beginTransaction: () => IDBTransaction | undefined): Promise<void> {
  // Deleting any database of the origin flushes the memtable.
  const request = indexedDB.open(SCRATCH_DATABASE);
  request.onsuccess = () => request.result.close();
  const deletion = indexedDB.deleteDatabase(SCRATCH_DATABASE);
  await new Promise((resolve) => {
    deletion.onsuccess = deletion.onerror = resolve;
    // A frozen tab can block the deletion.
    setTimeout(resolve, 1000);
  });
  await sleep(BACKGROUND_WORK_MS);

  // No page has the key 0, so each lookup passes through every level.
  const pages = beginTransaction()?.objectStore("pages");
  for (let count = 0; count < LOOKUP_COUNT; count++) pages?.getKey(0);
  await sleep(BACKGROUND_WORK_MS);
}
