// Session storage outlives the background and never reaches the disk, but Chrome's content scripts can read it
// (see shared/last-report.ts). So private values are encrypted, with a key that only the background has.
import { readRecord, writeRecord } from "./records.js";

const CIPHER = { name: "AES-GCM", length: 256 };
const NONCE_BYTES = 12;

async function loadKey(): Promise<CryptoKey> {
  const stored = await readRecord<CryptoKey>("session key");
  if (stored) return stored;
  const generated = await crypto.subtle.generateKey(CIPHER, false, ["encrypt", "decrypt"]);
  await writeRecord("session key", generated);
  return generated;
}

let loading: Promise<CryptoKey> | undefined;
const getKey = () => (loading ??= loadKey());

export async function writeEncrypted(name: string, value: unknown): Promise<void> {
  const iv = crypto.getRandomValues(new Uint8Array(NONCE_BYTES));
  const ciphertext = await crypto.subtle.encrypt(
    { ...CIPHER, iv },
    await getKey(),
    new TextEncoder().encode(JSON.stringify(value)),
  );
  const bytes = [...iv, ...new Uint8Array(ciphertext)];
  await chrome.storage.session.set({ [name]: btoa(bytes.map((byte) => String.fromCharCode(byte)).join("")) });
}

/** Resolves to undefined if the value is absent, or was not written by `writeEncrypted`. */
export async function readEncrypted<T>(name: string): Promise<T | undefined> {
  const { [name]: text } = await chrome.storage.session.get<Record<string, string>>(name);
  if (!text) return undefined;
  try {
    const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
    const iv = bytes.subarray(0, NONCE_BYTES);
    const plaintext = await crypto.subtle.decrypt({ ...CIPHER, iv }, await getKey(), bytes.subarray(NONCE_BYTES));
    return JSON.parse(new TextDecoder().decode(plaintext));
  } catch {
    return undefined;
  }
}
