import type { Import, Prisma } from "../../../generated/prisma/client.ts";
import { permit } from "../../access/permissions.ts";
import type { Caller } from "../../core/caller.ts";

type Batch = Pick<Import, "id" | "collectionId">;

/**
 * The catalogued files of an import that have a record in review now, or those that have none. An outcome says only
 * what became of a file on its arrival.
 */
export function itemsByReview({ id, collectionId }: Batch, isInReview: boolean): Prisma.ImportItemWhereInput {
  const waits = { record: { state: "NEEDS_REVIEW", mergedIntoId: null, collectionId } } as const;
  const source = { OR: [{ kind: "FILE" as const, ...waits }, { listing: { sources: { some: waits } } }] };
  // A record that is titled by its file's name has no source.
  const standing = { listed: true, record: { ...waits.record, sources: { none: {} } } };
  const document = { OR: [{ sources: { some: source } }, { standings: { some: standing } }] };
  return {
    importId: id,
    outcome: { in: ["CATALOGUED", "NEEDS_REVIEW"] },
    OR: [{ document: isInReview ? document : { NOT: document } }, { entry: isInReview ? waits : { NOT: waits } }],
  };
}

export function countInReview(caller: Caller, batch: Batch): Promise<number> {
  permit(caller, "import files");
  return caller.library.db.importItem.count({ where: itemsByReview(batch, true) });
}

export async function areInReview(caller: Caller, itemIds: string[]): Promise<boolean[]> {
  permit(caller, "import files");
  const { db } = caller.library;
  const asked = { id: { in: itemIds } };
  const batches = await db.import.findMany({ where: { items: { some: asked } } });
  const waiting = await db.importItem.findMany({
    where: { ...asked, OR: batches.map((batch) => itemsByReview(batch, true)) },
    select: { id: true },
  });
  return itemIds.map((id) => waiting.some((item) => item.id === id));
}
