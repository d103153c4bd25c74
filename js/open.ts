import { inOption } from "./check.js";
import { loadGroups } from "./groups-file.js";
import { Session } from "./profile/session.js";
import { createProfile } from "./profile.js";
import type { Runtime } from "./runtime.js";
import type { OpenOptions, Profile } from "./types.js";

const FIELDS = ["name", "storage", "meaning", "groups", "retentionDays", "maxBytes", "holdOut", "toItem"];

export async function openProfile<T>(rawOptions: unknown, start: () => Promise<Runtime>): Promise<Profile<T>> {
  const { groups, storage, ...options }: OpenOptions<T> = inOption.checkFields(rawOptions ?? {}, "the options", FIELDS);
  const name = inOption.checkString(options.name, "name") ?? "default";
  if (name === "" || name.length > 200) inOption.fail("name", "1 to 200 characters long");
  if (options.toItem != null && typeof options.toItem !== "function") inOption.fail("toItem", "a function");
  const durable = inOption.checkChoice(storage ?? "indexeddb", "storage", ["indexeddb", "memory"]) === "indexeddb";

  const [runtime, groupsFile] = await Promise.all([start(), loadGroups(groups)]);
  const session = new Session(runtime, { ...options, name });
  try {
    const profile = createProfile<T>(session, groupsFile);
    await session.open(durable);
    return profile;
  } catch (error) {
    await session.close();
    throw error;
  }
}
