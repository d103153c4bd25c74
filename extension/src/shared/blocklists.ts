/** The maximum length of one block list, in characters or bytes. The largest public uBlacklist lists are about 10 MB. */
export const MAX_LIST_LENGTH = 25_000_000;
