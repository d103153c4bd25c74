// Decodes a page or a feed in the encoding that it declares.
import sniffEncoding from "html-encoding-sniffer";

/** `defaultEncoding` applies if `bytes` declare none. Throws if they are invalid in the encoding. */
export function decodeDocument(bytes: Uint8Array, defaultEncoding: string | undefined, xml: boolean): string {
  const encoding = sniffEncoding(bytes, { xml, defaultEncoding: defaultEncoding ?? "UTF-8" });
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`it is not valid ${encoding}; declare its encoding, or pass one, as in --encoding windows-1252`);
  }
}
