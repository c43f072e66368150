import type { Layout } from "../../extraction/layout/model.ts";
import type { Document } from "../generated/prisma/client.ts";
import { derivedKey, getJson, putJson } from "../storage/derived.ts";
import { originalKey } from "../storage/originals.ts";
import type { Library } from "./library.ts";

type Readable = Pick<Document, "sha256" | "titlePage" | "titlePageChosen">;

const layoutKey = (document: Pick<Document, "sha256">): string => derivedKey(document, "layout.json.gz");

/** A document's stored layout. The original is opened only if there is none. */
export async function layoutOf(library: Library, document: Readable): Promise<Layout> {
  return (await getJson<Layout>(library.storage, layoutKey(document))) ?? readLayout(library, document);
}

/** Reads the original, and stores its layout in place of any other. */
export async function readLayout(library: Library, document: Readable): Promise<Layout> {
  const file = await library.storage.localFile(originalKey(document));
  const layout = await library.pool.run("read", {
    file,
    titlePage: document.titlePageChosen ? (document.titlePage ?? undefined) : undefined,
  });
  await putJson(library.storage, layoutKey(document), layout);
  return layout;
}
