// The names of the profiles that are stored on this device. Penchant keeps no list of them.

export const DEFAULT_NAME = "Me";
const KEY = "penchant-demo-profiles";

/** The one used last comes first. */
export function listStoredNames(): string[] {
  try {
    const names: string[] = JSON.parse(localStorage[KEY]);
    return names.length > 0 ? names : [DEFAULT_NAME];
  } catch {
    return [DEFAULT_NAME];
  }
}

function store(names: string[]): void {
  try {
    localStorage[KEY] = JSON.stringify([...new Set(names)]);
  } catch {
    // Storage is off or full, which the profile's status already reports.
  }
}

export const addStoredName = (name: string) => store([name, ...listStoredNames()]);
export const removeStoredName = (name: string) => store(listStoredNames().filter((other) => other !== name));

/** Calls `listener` when another tab deletes the profile. Returns a function that stops it. */
export function onDeleted(name: string, listener: () => void): () => void {
  const lists = (names: string | null) => JSON.parse(names ?? "[]").includes(name);
  const onStorage = ({ key, oldValue, newValue }: StorageEvent) =>
    key === KEY && lists(oldValue) && !lists(newValue) && listener();
  addEventListener("storage", onStorage);
  return () => removeEventListener("storage", onStorage);
}

/** Call it once this tab has closed the profile. */
export function deleteDatabase(name: string): Promise<unknown> {
  return new Promise((onsuccess, onerror) => {
    Object.assign(indexedDB.deleteDatabase(`penchant:${name}`), { onsuccess, onerror });
  });
}
