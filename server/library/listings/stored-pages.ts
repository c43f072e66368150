import { readFile } from "node:fs/promises";
import { checkPageSize, type SavedPage } from "../../../extraction/listings/page/saved-page.ts";
import type { Document } from "../../generated/prisma/client.ts";
import { originalKey } from "../../storage/originals.ts";
import type { Library } from "../core/library.ts";

/** A saved page's address is its path within the import. Nothing is ever read from that path on this machine. */
export const addressOf = (path: string): string =>
  new URL(path.normalize("NFC").split("/").filter(Boolean).map(encodeURIComponent).join("/"), "file:///").href;

export async function loadPage({ storage }: Library, url: string, document: Document): Promise<SavedPage> {
  checkPageSize(Number(document.size));
  const bytes = await readFile(await storage.localFile(originalKey(document)));
  return { url, bytes, ...(document.charset && { charset: document.charset }) };
}
