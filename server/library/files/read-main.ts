import type { Layout } from "../../../extraction/layout/model.ts";
import type { Pool } from "../../../extraction/pool/pool.ts";
import type { Extraction } from "../../../extraction/values/model.ts";
import { lockRows } from "../../database/locks.ts";
import { storable } from "../../database/storable.ts";
import type { Prisma } from "../../generated/prisma/client.ts";
import { URGENT } from "../../queue/jobs.ts";
import { ulid } from "../core/ids.ts";
import type { Library, Transaction } from "../core/library.ts";
import { layoutOf, type Readable } from "../documents/layouts.ts";

/** What the general reader finds in a file. */
export interface FileReading {
  mediaType: string;
  pageCount: number;
  titlePage: number;
  laidOut: boolean;
  extraction: Extraction;
}

/** Throws an `InputError` for a file that cannot be read. */
export async function readFile(library: Library, document: Readable): Promise<FileReading> {
  return fileReadingOf(await layoutOf(library, document), library.pool);
}

export async function fileReadingOf(layout: Layout, pool: Pool): Promise<FileReading> {
  const { mediaType, pageCount, titlePage, laidOut = false } = layout;
  return { mediaType, pageCount, titlePage, laidOut, extraction: await pool.run("extract", { layout }) };
}

/** Gives a record a source for the file that is becoming its main one, unless it has one. */
export async function makeSource(
  tx: Transaction,
  { recordId, documentId }: { recordId: string; documentId: string },
  { titlePage, extraction }: FileReading,
  priority: number = URGENT,
): Promise<void> {
  await lockRows(tx.db, "Document", [documentId]);
  const where = { documentId, kind: "FILE" } as const;
  if ((await tx.db.source.count({ where: { ...where, recordId } })) > 0) return;
  // Another record's reading of it may have had its class's template.
  const twin = await tx.db.source.findFirst({ where, select: { extraction: true } });
  const id = ulid();
  const read = (twin?.extraction ?? storable(extraction)) as Prisma.InputJsonObject;
  await tx.db.source.create({ data: { ...where, id, recordId, key: `${documentId}_${id}`, extraction: read } });
  // From here it goes the way of an imported file: into a class, and then through that class's template.
  const { count } = await tx.db.document.updateMany({
    where: { id: documentId, state: "ATTACHED" },
    data: { state: "WAITING", titlePage },
  });
  if (count > 0) await tx.enqueue("read", [{ documentId, priority }]);
}
