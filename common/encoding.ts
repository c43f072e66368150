import { getEncoding } from "encoding-sniffer/sniffer";

/** Browsers look in the first kilobyte, but pages put their scripts first. */
const DECLARATION_BYTES = 8192;

export interface EncodingHints {
  /** Whether the whole file is valid UTF-8. */
  isUtf8: boolean;
  /** What a person says that it is in. */
  named?: string;
  /** What its server says, or the file itself in a way that neither HTML nor XML has. */
  declared?: string;
}

/**
 * A file's encoding, from its first bytes, by the WHATWG's algorithm. Valid UTF-8 outranks a declaration, since editors
 * leave those stale. Nothing is guessed: a file that is not UTF-8, and names no other encoding, has none.
 */
export function encodingOf(head: Uint8Array, { isUtf8, named, declared }: EncodingHints): string | undefined {
  const stated = getEncoding(head, {
    userEncoding: named,
    transportLayerEncodingLabel: declared,
    defaultEncoding: "utf-8",
    maxBytes: DECLARATION_BYTES,
  }).toLowerCase();
  if (named || stated.startsWith("utf-16")) return stated;
  if (isUtf8) return "utf-8";
  return stated === "utf-8" || stated === "replacement" ? undefined : stated;
}

export function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}
