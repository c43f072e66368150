import type { Document, DocumentState } from "../../generated/prisma/client.ts";
import { originalKey } from "../../storage/originals.ts";
import { may, permit } from "../access/permissions.ts";
import { seenDocuments, seenWith } from "../access/twins.ts";
import { findableRecords, seesFile, visibleDocuments } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { notFound } from "../core/input.ts";
import { keyset, type Paging } from "../core/paging.ts";
import { holdersOf } from "../files/holders.ts";
import { type ImageSize, pageImage } from "./page-images.ts";

export async function findDocument(caller: Caller, id: string): Promise<Document | null> {
  const { db } = caller.library;
  if (may(caller, "import files")) {
    const found = await db.document.findMany({ where: { id, ...visibleDocuments(caller) } });
    return (await seenDocuments(caller, found))[0] ?? null;
  }
  const holders = await holdersOf(db, id, findableRecords(caller));
  const file = holders.find((holder) => holder.file && seesFile(caller, holder.record, holder.file))?.file;
  const document = file && (await db.document.findUnique({ where: { id } }));
  // The same bytes may first have come under a name that is not for this caller.
  return document ? { ...document, name: file.entry.name } : null;
}

export async function listDocuments(
  caller: Caller,
  filter: { state?: DocumentState; classId?: string },
  paging: Paging,
): Promise<Document[]> {
  permit(caller, "read the catalogue's workings");
  const { where, ...stretch } = keyset(paging, "newest first");
  const found = await caller.library.db.document.findMany({
    where: { ...where, AND: [seenWith(caller, filter), visibleDocuments(caller)] },
    ...stretch,
  });
  return seenDocuments(caller, found);
}

export async function openOriginal(caller: Caller, id: string): Promise<{ document: Document; file: string }> {
  const document = (await findDocument(caller, id)) ?? notFound("document");
  return { document, file: await caller.library.storage.localFile(originalKey(document)) };
}

function checkPage({ pageCount }: Document, page: number): void {
  if (!Number.isInteger(page) || page < 1 || page > (pageCount ?? 0)) notFound("page");
}

export async function documentWithPage(caller: Caller, id: string, page: number): Promise<Document> {
  const document = (await findDocument(caller, id)) ?? notFound("document");
  checkPage(document, page);
  return document;
}

export async function getPageImage(
  caller: Caller,
  id: string,
  wanted: number | "title",
  size: ImageSize,
): Promise<Uint8Array> {
  const document = (await findDocument(caller, id)) ?? notFound("document");
  const page = wanted === "title" ? (document.titlePage ?? 0) : wanted;
  checkPage(document, page);
  return pageImage(caller.library, document, page, size);
}
