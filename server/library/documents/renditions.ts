import { access } from "node:fs/promises";
import { InputError } from "../../../extraction/input-error.ts";
import type { Pool } from "../../../extraction/pool/pool.ts";
import { isOfficeType, TYPES_FOR_LIBREOFFICE } from "../../../extraction/reading/office/kinds.ts";
import type { Rendition } from "../../../extraction/reading/office/model.ts";
import { needsPages } from "../../../extraction/reading/office/pages.ts";
import type { Paged } from "../../../extraction/reading/original.ts";
import { remembered } from "../../../extraction/remembered.ts";
import type { Document } from "../../generated/prisma/client.ts";
import { derivedKey, getJson, putJson } from "../../storage/derived.ts";
import { originalKey } from "../../storage/originals.ts";
import { withScratchFile } from "../../storage/storage.ts";
import type { Library } from "../core/library.ts";

export type Openable = Pick<Document, "sha256" | "name" | "mediaType" | "laidOut">;

/** For what is made from a document's pages. Nothing that was made from its plain pages is found once it is laid out. */
export const pagedKey = (document: Pick<Document, "sha256"> & { laidOut?: boolean }, name: string): string =>
  derivedKey(document, document.laidOut ? `laid-out/${name}` : name);

const keysOf = (sha256: string, laidOut: boolean): { pages: string; facts: string } => ({
  pages: pagedKey({ sha256, laidOut }, laidOut ? "pages.pdf" : "pages.jsonl.gz"),
  facts: pagedKey({ sha256, laidOut }, "rendition.json.gz"),
});

/** It was read without LibreOffice, which is there now. */
export const canBeLaidOut = ({ settings }: Library, { mediaType, laidOut }: Openable): boolean =>
  settings.libreOffice !== undefined && !laidOut && TYPES_FOR_LIBREOFFICE.includes(mediaType ?? "");

/** Those that are being made, which whoever else needs them waits for. */
const underWay = remembered<Library, Map<string, Promise<Paged>>>(() => new Map());

/** Where a document's pages are read from. Those of an office document are made on first use, and stored. */
export async function pagesOf(library: Library, document: Openable, pool: Pool): Promise<Paged> {
  const { sha256, name, mediaType } = document;
  if (!isOfficeType(mediaType)) {
    const file = await library.storage.localFile(originalKey(document));
    if (mediaType !== null || !(await needsPages(file, name))) return { file };
  }
  // One that has been read keeps its kind of pages, since values and hits are marked on them.
  const isNew = mediaType === null;
  const laidOut = isNew ? library.settings.libreOffice !== undefined : document.laidOut;
  const making = underWay(library);
  const key = `${sha256} ${laidOut} ${isNew}`;
  const find = async (): Promise<Paged> =>
    (await storedPages(library, sha256, laidOut)) ?? makePages(library, sha256, { laidOut, isNew }, pool);
  const pages = making.get(key) ?? find().finally(() => making.delete(key));
  making.set(key, pages);
  return pages;
}

async function storedPages({ storage }: Library, sha256: string, laidOut: boolean): Promise<Paged | undefined> {
  const keys = keysOf(sha256, laidOut);
  const rendition = await getJson<Rendition>(storage, keys.facts);
  if (!rendition) return undefined;
  try {
    const file = await storage.localFile(keys.pages);
    await access(file);
    return { file, rendition };
  } catch {
    return undefined;
  }
}

async function makePages(
  { storage, scratch, settings }: Library,
  sha256: string,
  { laidOut, isNew }: { laidOut: boolean; isNew: boolean },
  pool: Pool,
): Promise<Paged> {
  const libreOffice = laidOut ? settings.libreOffice : undefined;
  if (laidOut && !libreOffice)
    throw new InputError("NEEDS_LIBREOFFICE", "LibreOffice laid out this document, and is needed to do so again.");
  const file = await storage.localFile(originalKey({ sha256 }));
  return withScratchFile(scratch, async (output) => {
    const rendition = await pool.run("layOut", { file, output, libreOffice, insists: !isNew });
    const keys = keysOf(sha256, rendition.laidOut);
    await storage.putFile(keys.pages, output);
    await putJson(storage, keys.facts, rendition);
    return { file: await storage.localFile(keys.pages), rendition };
  });
}
