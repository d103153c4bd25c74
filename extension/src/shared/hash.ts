/** Returns the 32-bit FNV-1a hash of the UTF-16 code units of `text`. */
export function hash(text: string): number {
  let state = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) state = Math.imul(state ^ text.charCodeAt(index), 0x01000193);
  return state >>> 0;
}

/** Returns a 16-bit hash: enough to recognise a known URL or host, and too short to identify an unknown one. */
export const getFingerprint = (text: string) => hash(text) >>> 16;
