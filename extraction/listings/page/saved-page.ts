import { InputError } from "../../input-error.ts";

export const MAX_PAGE_BYTES = 20 * 1024 * 1024;

/** A page as it was saved or fetched. */
export interface SavedPage {
  bytes: Uint8Array;
  /** What its links are relative to. A saved page has a `file:` address. */
  url: string;
  /** As the server declared it. */
  charset?: string;
}

export function checkPageSize(byteCount: number): void {
  if (byteCount <= MAX_PAGE_BYTES) return;
  throw new InputError("PAGE_TOO_LARGE", `The page is larger than the limit of ${MAX_PAGE_BYTES / 2 ** 20} MB.`);
}
