import { createReadStream } from "node:fs";
import pMap from "p-map";
import { isNamedAsZip } from "../../../../extraction/reading/file-kinds.ts";
import { headOf } from "../../../../extraction/reading/original.ts";
import { passingOverOnDrive } from "../../../../extraction/reading/passing-over-drives.ts";
import { lockRows } from "../../../database/locks.ts";
import { storableText } from "../../../database/storable.ts";
import type { ImportItem } from "../../../generated/prisma/client.ts";
import { originalKey } from "../../../storage/originals.ts";
import { idsOf } from "../../core/ids.ts";
import { type Database, type Library, transaction } from "../../core/library.ts";
import { WRITE_BATCH } from "../../records/store/write.ts";
import { driveOf, type DriveOptions } from "../drive/options.ts";
import { addReleased } from "../imports/receiving.ts";
import { detailsOfItem, type HeldFate } from "./model.ts";

const REASONS: Record<Exclude<HeldFate, "part"> | "ZIP_IN_PACKAGE" | "IMPORT_UNDONE", string> = {
  NOT_IN_ITEM: "It is a DSpace item's licence, thumbnail or extracted text, or the item does not list it.",
  MAY_BE_NAMED: "An entry may mean it, but that is not certain. Add it to its record, or import it by itself.",
  CATALOGUE_UNREAD:
    "Some of its catalogue could not be read, and may close it. Mend that and import both again, or import it by itself.",
  ZIP_IN_PACKAGE: "It is a zip inside a catalogue's zip, and no entry names it. Import it by itself.",
  IMPORT_UNDONE: "The import was undone before it was catalogued.",
};

/** Leaves the bytes that nothing has any more to the sweep. */
export async function discardUnheld(db: Database, items: Pick<ImportItem, "documentId">[]): Promise<void> {
  const ids = items.flatMap(({ documentId }) => documentId ?? []);
  if (ids.length === 0) return;
  await lockRows(db, "Document", ids, "delete");
  await db.$executeRaw`
    WITH gone AS (
      DELETE FROM "Document" WHERE id = ANY(${ids}) AND state = 'ATTACHED'
        AND NOT EXISTS (SELECT FROM "ImportItem" WHERE "documentId" = "Document".id)
        AND NOT EXISTS (SELECT FROM "Source" WHERE "documentId" = "Document".id)
        AND NOT EXISTS (SELECT FROM "FileStanding" WHERE "documentId" = "Document".id)
      RETURNING sha256
    )
    INSERT INTO "DiscardedOriginal" (sha256) SELECT sha256 FROM gone ON CONFLICT (sha256) DO UPDATE SET since = now()`;
}

function omissionOf(
  item: ImportItem,
  isUndone: boolean,
  drive: DriveOptions | undefined,
): { code: string; reason: string } | undefined {
  const { path } = item;
  const isInZip = path.split("/").slice(0, -1).some(isNamedAsZip);
  const fate = isUndone ? "IMPORT_UNDONE" : detailsOfItem(item).fate;
  const code = fate ?? (isNamedAsZip(path) && isInZip ? "ZIP_IN_PACKAGE" : undefined);
  if (code) return code === "part" ? undefined : { code, reason: REASONS[code] };
  return passingOverOnDrive([path], drive)[0];
}

/** Settles the next few files that no entry took. Gives whether there were any, or false if more have arrived. */
export async function releaseMore(library: Library, importId: string): Promise<boolean> {
  const { db } = library;
  const items = await db.importItem.findMany({
    where: { importId, outcome: "HELD" },
    include: { document: true },
    orderBy: { id: "asc" },
    take: WRITE_BATCH,
  });
  // Asked second, so that a file which came after the reading is never among those.
  const { stage, arrivedAt } = await db.package.findUniqueOrThrow({ where: { importId } });
  const isUndone = stage === "UNDONE";
  if (items.length === 0 || (arrivedAt && !isUndone)) return false;

  const named = await db.importItem.findMany({
    where: {
      importId,
      entryId: { not: null },
      documentId: { in: items.flatMap(({ documentId }) => documentId ?? []) },
    },
  });
  const drive = await driveOf(library, importId);
  const free: typeof items = [];
  await transaction(library, async (tx) => {
    const parts: string[] = [];
    const omitted: (ImportItem & { code: string; reason: string })[] = [];
    for (const item of items) {
      const omission = omissionOf(item, isUndone, drive);
      const entryId = named.find(({ documentId }) => documentId === item.documentId)?.entryId;
      if (omission) omitted.push({ ...item, code: omission.code, reason: storableText(omission.reason) });
      else if (detailsOfItem(item).fate === "part") parts.push(item.id);
      // A second copy of an entry's file.
      else if (entryId)
        await tx.db.importItem.update({ where: { id: item.id }, data: { outcome: "DUPLICATE", entryId } });
      else free.push(item);
    }
    await tx.db.importItem.updateMany({ where: { id: { in: parts }, failure: null }, data: { outcome: "ATTACHED" } });
    await tx.db.importItem.updateMany({
      where: { id: { in: parts }, failure: { not: null } },
      data: { outcome: "FAILED" },
    });
    await tx.db.importItem.deleteMany({ where: { id: { in: idsOf(omitted) } } });
    await tx.db.omission.createMany({
      data: omitted.map(({ id, path, code, reason }) => ({ id, importId, path, code, reason })),
    });
    await discardUnheld(tx.db, omitted);
  });

  async function release({ id, path, document }: (typeof items)[number]): Promise<void> {
    if (!document) throw new Error(`The held file ${path} has no document.`);
    const file = await library.storage.localFile(originalKey(document));
    const bytes = { [Symbol.asyncIterator]: () => createReadStream(file)[Symbol.asyncIterator]() };
    const stored = { sha256: document.sha256, size: Number(document.size), head: await headOf(bytes) };
    await addReleased(library, { importId, path, bytes, declared: id }, stored);
  }
  await pMap(free, release, { concurrency: 8 });
  const zips = free.filter(({ path }) => isNamedAsZip(path));
  if (zips.length > 0) await transaction(library, (tx) => discardUnheld(tx.db, zips));
  return true;
}
