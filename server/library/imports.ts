import { InputError, messageOf } from "../../extraction/input-error.ts";
import { storableText } from "../database/storable.ts";
import type { Import, ImportItem, Outcome } from "../generated/prisma/client.ts";
import { storeOriginal } from "../storage/originals.ts";
import type { Caller } from "./caller.ts";
import { getCollection } from "./collections.ts";
import { checked, notFound, requiredText } from "./input.ts";
import { type Library, type Transaction, transaction } from "./library.ts";
import { keyset, type Paging } from "./paging.ts";
import { permit } from "./permissions.ts";

export type OutcomeCounts = Record<Outcome, number>;

export interface Upload {
  importId: string;
  /** The file's name, with any folders. It is only ever a label. */
  path: string;
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

export async function startImport(caller: Caller, collectionSlug: string): Promise<Import> {
  permit(caller, "import files");
  const collection = await getCollection(caller, collectionSlug);
  return caller.library.db.import.create({ data: { collectionId: collection.id, actor: caller.name } });
}

/** When this returns, the file is on the disk and will be catalogued or listed as failed, whatever happens next. */
export async function addFile(caller: Caller, upload: Upload): Promise<ImportItem> {
  const { id: importId } = (await findImport(caller, upload.importId)) ?? notFound("import");
  const path = checked(requiredText("The file's name", 4000), upload.path);
  const { sha256, size } = await storeOriginal(caller.library, upload.bytes);

  return transaction(caller.library, async (tx) => {
    const name = path.split(/[/\\]/).findLast(Boolean) ?? path;
    // Even where it exists the row is written, and so locked: it cannot be settled before this item is there.
    const document = await tx.db.document.upsert({
      where: { sha256 },
      create: { sha256, size, name },
      update: { size },
    });
    if (document.state === "CATALOGUED") {
      return tx.db.importItem.create({ data: { importId, documentId: document.id, path, outcome: "DUPLICATE" } });
    }
    if (document.state === "FAILED")
      await tx.db.document.update({ where: { id: document.id }, data: { state: "WAITING" } });
    await tx.enqueue("read", [{ documentId: document.id }]);
    return tx.db.importItem.create({ data: { importId, documentId: document.id, path } });
  });
}

/** Tries failed files again: those of an import, or just one of them. */
export async function retryImport(caller: Caller, importId: string, itemId?: string): Promise<Import> {
  const found = (await findImport(caller, importId)) ?? notFound("import");
  await transaction(caller.library, async (tx) => {
    const failed = { importId, id: itemId, outcome: "FAILED" } as const;
    const cleared = { failure: null, failureCode: null };
    // Another import may have brought the same bytes since, with better luck.
    await tx.db.importItem.updateMany({
      where: { ...failed, document: { state: "CATALOGUED" } },
      data: { ...cleared, outcome: "DUPLICATE" },
    });
    const items = await tx.db.importItem.updateManyAndReturn({
      where: failed,
      data: { ...cleared, outcome: "PENDING" },
    });
    const ids = [...new Set(items.map((item) => item.documentId))];
    await tx.db.document.updateMany({ where: { id: { in: ids } }, data: { state: "WAITING" } });
    await tx.enqueue(
      "read",
      ids.map((documentId) => ({ documentId })),
    );
  });
  return found;
}

/** Closes the books on documents: the first file that brought each gets its outcome, and the others are duplicates. */
export async function settleDocuments(
  tx: Transaction,
  outcomes: { documentId: string; outcome: Outcome }[],
): Promise<void> {
  await tx.db.document.updateMany({
    where: { id: { in: outcomes.map(({ documentId }) => documentId) } },
    data: { state: "CATALOGUED" },
  });
  await tx.db.$executeRaw`
    UPDATE "ImportItem" SET outcome = CASE WHEN settled.place = 1 THEN settled.outcome ELSE 'DUPLICATE' END
    FROM (
      SELECT item.id, given.outcome, row_number() OVER (PARTITION BY item."documentId" ORDER BY item.id) AS place
      FROM jsonb_populate_recordset(NULL::"ImportItem", ${JSON.stringify(outcomes)}::jsonb) given
      JOIN "ImportItem" item ON item."documentId" = given."documentId" AND item.outcome = 'PENDING'
    ) settled
    WHERE "ImportItem".id = settled.id`;
}

/** Lists a waiting document's files as failed. One that is already catalogued keeps its record. */
export async function failDocument(library: Library, documentId: string, error: unknown): Promise<void> {
  const known = error instanceof InputError;
  if (!known) library.log.error({ err: error, documentId }, "A document could not be catalogued");
  const failure = storableText(known ? error.message : `Recto met an error of its own: ${messageOf(error)}`);
  await transaction(library, async ({ db }) => {
    await db.document.updateMany({ where: { id: documentId, state: "WAITING" }, data: { state: "FAILED" } });
    await db.importItem.updateMany({
      where: { documentId, outcome: "PENDING" },
      data: { outcome: "FAILED", failure, failureCode: known ? error.code : "INTERNAL" },
    });
  });
}

export function findImport(caller: Caller, id: string): Promise<Import | null> {
  permit(caller, "import files");
  return caller.library.db.import.findUnique({ where: { id } });
}

export function listImports(caller: Caller, paging: Paging): Promise<Import[]> {
  permit(caller, "import files");
  return caller.library.db.import.findMany(keyset(paging, "newest first"));
}

export function listImportItems(
  caller: Caller,
  filter: { importId: string; outcome?: Outcome | undefined },
  paging: Paging,
): Promise<ImportItem[]> {
  permit(caller, "import files");
  const { where, ...stretch } = keyset(paging, "oldest first");
  return caller.library.db.importItem.findMany({ where: { ...where, ...filter }, ...stretch });
}

export async function countOutcomes(caller: Caller, importIds: readonly string[]): Promise<OutcomeCounts[]> {
  permit(caller, "import files");
  const groups = await caller.library.db.importItem.groupBy({
    by: ["importId", "outcome"],
    where: { importId: { in: [...importIds] } },
    _count: true,
  });
  return importIds.map((id) => ({
    PENDING: 0,
    CATALOGUED: 0,
    NEEDS_REVIEW: 0,
    DUPLICATE: 0,
    FAILED: 0,
    ...Object.fromEntries(
      groups.filter((group) => group.importId === id).map((group) => [group.outcome, group._count]),
    ),
  }));
}
