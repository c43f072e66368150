import { createReadStream } from "node:fs";
import { chunk } from "es-toolkit";
import { updateRows } from "../../../../database/rows.ts";
import { storable } from "../../../../database/storable.ts";
import { type Import, type Package, Prisma } from "../../../../generated/prisma/client.ts";
import { originalKey, storeOriginal } from "../../../../storage/originals.ts";
import { withScratchFile } from "../../../../storage/storage.ts";
import { type Database, type Library, transaction } from "../../../core/library.ts";
import { listAsHeld } from "../holding.ts";
import { countKnown } from "../keys.ts";
import type { Mapping } from "../mapping.ts";
import { detailsOfItem } from "../model.ts";
import { ABSENCE_CODES } from "../writing/entry-rows.ts";
import { type PackageFile, readPackage } from "./read-package.ts";
import { isLikelyCatalogue } from "./signs.ts";

export type OpenPackage = Package & { import: Import };

const ROWS_AT_ONCE = 500;

/** Like all that is derived, it is in no backup, and is made again if it is lost. */
export const listKey = (importId: string): string => `derived/catalogues/${importId}/entries.jsonl`;

/** What was last chosen for a collection's catalogues, so that a newer export is mapped as the older one was. */
export async function lastMapping(db: Database, collectionId: string): Promise<Mapping> {
  const last = await db.package.findFirst({
    where: {
      import: { collectionId },
      stage: { in: ["WRITING", "RELEASING", "DONE"] },
      NOT: { mapping: { equals: {} } },
    },
    orderBy: { importId: "desc" },
  });
  return (last?.mapping ?? {}) as Mapping;
}

/** With those that came before a catalogue was expected, and have gone the usual way. An entry joins their records. */
async function filesOf(library: Library, importId: string): Promise<PackageFile[]> {
  const rows = await library.db.$queryRaw<{ id: string; path: string; details: unknown; sha256: string }[]>`
    SELECT item.id, path, details, sha256 FROM "ImportItem" item JOIN "Document" ON "Document".id = "documentId"
    WHERE "importId" = ${importId} AND kind IN ('FILE', 'CATALOGUE') ORDER BY item.id`;
  return rows.map((row) => ({
    id: row.id,
    path: row.path,
    format: detailsOfItem(row).format,
    open: () => library.storage.localFile(originalKey(row)),
  }));
}

/** Lists the entries of all of an import's catalogues, and notes what becomes of the files that none names. */
export async function readCatalogues(
  library: Library,
  { importId, encoding, import: batch }: OpenPackage,
): Promise<void> {
  const { db, pool, scratch, storage } = library;
  const files = await filesOf(library, importId);
  const paths = new Set(files.map(({ path }) => path));
  const absent = await db.omission.findMany({ where: { importId, awaited: true }, select: { path: true } });
  const refused = await db.importItem.findMany({
    where: { importId, outcome: "FAILED", kind: "FILE", documentId: null },
    select: { path: true },
  });
  const { preview, failures, fates } = await withScratchFile(scratch, async (output) => {
    const reading = await readPackage({
      files,
      unread: [...absent, ...refused].map(({ path }) => path).filter(isLikelyCatalogue),
      encoding: encoding ?? undefined,
      countKnown: (keys) => countKnown(db, batch.collectionId, keys, importId),
      async keep({ path, saved }) {
        if (paths.has(path)) return;
        const original = await storeOriginal(library, createReadStream(saved));
        await transaction(library, (tx) => listAsHeld(tx.db, { importId, path, ...original }));
      },
      pool,
      scratch,
      output,
    });
    await storage.putFile(listKey(importId), output);
    return reading;
  });

  // A catalogue that breaks off is held like the others, so that its import is pending until its entries are written.
  const marks = files.map(({ id, format }) => {
    const { code: failureCode = null, message: failure = null } = failures.get(id) ?? {};
    return { id, details: { format, fate: fates.get(id) }, failure, failureCode };
  });
  const where = Prisma.sql`"ImportItem".outcome = 'HELD'`;
  for (const some of chunk(marks, ROWS_AT_ONCE))
    await transaction(library, (tx) => updateRows(tx.db, "ImportItem", some, { where }));
  await transaction(library, async (tx) => {
    await tx.db.omission.deleteMany({ where: { importId, code: { in: ABSENCE_CODES } } });
    const own = await tx.db.package.findUniqueOrThrow({ where: { importId }, select: { mapping: true } });
    const mapping = { ...(await lastMapping(tx.db, batch.collectionId)), ...(own.mapping as Mapping) };
    const data = { preview: storable(preview) as unknown as Prisma.InputJsonObject, mapping, written: 0 };
    const reading = { importId, stage: "GATHERING" } as const;
    if (preview.entries > 0)
      await tx.db.package.updateMany({ where: { ...reading, asks: true }, data: { ...data, stage: "PREVIEW" } });
    await tx.db.package.updateMany({ where: reading, data: { ...data, stage: "WRITING" } });
  });
}
