import { LRUCache } from "lru-cache";
import type { Layout } from "../../../extraction/layout/model.ts";
import type { Pool } from "../../../extraction/pool/pool.ts";
import type { Findings, Reading } from "../../../extraction/pool/tasks.ts";
import type { Document } from "../../generated/prisma/client.ts";
import { derivedKey, getText, putText } from "../../storage/derived.ts";
import type { Library } from "../core/library.ts";
import { type Openable, pagesOf } from "./renditions.ts";

export type Readable = Openable & Pick<Document, "titlePage" | "titlePageChosen">;

const layoutKey = (document: Pick<Document, "sha256">): string => derivedKey(document, "layout.json.gz");

/** Of the documents that this process read last, for the jobs that follow at once. */
const latest = new LRUCache<string, Findings>({ max: 200 });
const findingsKey = ({ sha256, titlePage }: Pick<Document, "sha256" | "titlePage">): string => `${sha256} ${titlePage}`;

/** Spares opening the layout again, if it is there. */
export const findingsOf = (document: Readable): Findings | undefined => latest.get(findingsKey(document));

/** A document's stored layout. The original is opened only if there is none. */
export async function layoutOf(library: Library, document: Readable): Promise<Layout> {
  return JSON.parse(await layoutJsonOf(library, document));
}

/** The same, for handing on to the pool. */
export async function layoutJsonOf(library: Library, document: Readable): Promise<string> {
  return (await storedLayoutJsonOf(library, document)) ?? (await readLayout(library, document)).json;
}

/** Undefined if it is lost. */
export function storedLayoutJsonOf(library: Library, document: Readable): Promise<string | undefined> {
  return getText(library.storage, layoutKey(document));
}

/** Reads the original, and does not store the layout. */
export async function makeLayout(library: Library, document: Readable, pool: Pool): Promise<Reading> {
  return pool.run("readJson", {
    ...(await pagesOf(library, document, pool)),
    cache: "look",
    titlePage: document.titlePageChosen ? (document.titlePage ?? undefined) : undefined,
  });
}

export function storeLayout(library: Library, document: Readable, json: string): Promise<void> {
  return putText(library.storage, layoutKey(document), json);
}

/** Reads the original, and stores its layout in place of any other. */
export async function readLayout(library: Library, document: Readable, pool: Pool = library.pool): Promise<Reading> {
  const reading = await makeLayout(library, document, pool);
  await storeLayout(library, document, reading.json);
  latest.set(findingsKey({ ...document, ...reading.facts }), reading.findings);
  return reading;
}
