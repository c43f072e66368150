import type { Layout } from "../../../extraction/layout/model.ts";
import type { Pool } from "../../../extraction/pool/pool.ts";
import type { ReadRequest } from "../../../extraction/reading/read.ts";
import type { Document } from "../../generated/prisma/client.ts";
import { derivedKey, getText, putText } from "../../storage/derived.ts";
import type { Library } from "../core/library.ts";
import { type Openable, pagesOf } from "./renditions.ts";

export type Readable = Openable & Pick<Document, "titlePage" | "titlePageChosen">;

export const layoutKey = (document: Pick<Document, "sha256">): string => derivedKey(document, "layout.json.gz");

/** A document's stored layout. The original is opened only if there is none. */
export async function layoutOf(library: Library, document: Readable): Promise<Layout> {
  return JSON.parse(await layoutJsonOf(library, document));
}

/** The same, for handing on to the pool. */
export async function layoutJsonOf(library: Library, document: Readable): Promise<string> {
  const stored = await storedLayoutJsonOf(library, document);
  if (stored !== undefined) return stored;
  const layout = await makeLayout(library, document, library.pool);
  await storeLayout(library, document, layout);
  return JSON.stringify(layout);
}

/** Undefined if it is lost. */
export function storedLayoutJsonOf(library: Library, document: Readable): Promise<string | undefined> {
  return getText(library.storage, layoutKey(document));
}

export async function readRequestFor(library: Library, document: Readable, pool: Pool): Promise<ReadRequest> {
  return {
    ...(await pagesOf(library, document, pool)),
    cache: "look",
    titlePage: document.titlePageChosen ? (document.titlePage ?? undefined) : undefined,
  };
}

/** Reads the original, and does not store the layout. */
export async function makeLayout(library: Library, document: Readable, pool: Pool): Promise<Layout> {
  return pool.run("read", await readRequestFor(library, document, pool));
}

export function storeLayout(library: Library, document: Readable, layout: Layout): Promise<void> {
  return putText(library.storage, layoutKey(document), JSON.stringify(layout));
}
