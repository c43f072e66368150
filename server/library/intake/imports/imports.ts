import { mapValues, uniq } from "es-toolkit";
import { type Import, type ImportItem, Outcome, type Prisma } from "../../../generated/prisma/client.ts";
import { permit, permitIn } from "../../access/permissions.ts";
import { CATALOGUING, shutTo } from "../../access/rules.ts";
import { getCollection } from "../../collections/collections.ts";
import type { Caller } from "../../core/caller.ts";
import { conflict, notFound } from "../../core/input.ts";
import { transaction } from "../../core/library.ts";
import { keyset, type Paging } from "../../core/paging.ts";
import { getOntology } from "../../listings/ontologies.ts";
import { settleCopies } from "./copies.ts";
import { itemsByReview } from "./in-review.ts";

export type OutcomeCounts = Record<Outcome, number>;

export interface ImportOptions {
  ontology?: string;
  fetchFiles?: boolean;
}

export async function startImport(
  caller: Caller,
  collectionSlug: string,
  options: ImportOptions = {},
): Promise<Import> {
  permit(caller, "import files");
  const collection = await getCollection(caller, collectionSlug);
  permitIn(caller, "import files", collection.id);
  if (options.ontology !== undefined) await getOntology(caller, options.ontology);
  return caller.library.db.import.create({ data: { collectionId: collection.id, actor: caller.name, ...options } });
}

/** Nothing is kept of a zip or an entry that was refused, so there is nothing to try again. */
const RETRYABLE = {
  outcome: "FAILED",
  OR: [{ kind: "URL" }, { kind: { not: "CATALOGUE" }, documentId: { not: null } }],
} satisfies Prisma.ImportItemWhereInput;

export const isRetryable = ({ outcome, kind, documentId }: ImportItem): boolean =>
  outcome === "FAILED" && (kind === "URL" || (kind !== "CATALOGUE" && documentId !== null));

export function countRetryable(caller: Caller, importId: string): Promise<number> {
  permit(caller, "import files");
  return caller.library.db.importItem.count({ where: { importId, ...RETRYABLE } });
}

/** Tries failed files again: those of an import, or just one of them. */
export async function retryImport(caller: Caller, importId: string, itemId?: string): Promise<Import> {
  const found = await getImport(caller, importId);
  await transaction(caller.library, async (tx) => {
    const failed = { importId, id: itemId, outcome: "FAILED" } as const;
    const cleared = { failure: null, failureCode: null };
    const items = await tx.db.importItem.updateManyAndReturn({
      where: { ...failed, ...RETRYABLE },
      data: { ...cleared, outcome: "PENDING" },
    });
    if (items.length === 0 && (await tx.db.importItem.count({ where: failed })) > 0)
      conflict("What was refused has not been kept. Mend it, and import it again.");
    const ids = uniq(items.flatMap(({ kind, documentId }) => (kind === "FILE" && documentId) || []));
    // Another import may have brought the same bytes since, with better luck.
    const documents = await tx.db.$queryRaw<{ id: string; state: string }[]>`
      UPDATE "Document" SET state = CASE WHEN state = 'FAILED' OR portfolio THEN 'WAITING' ELSE state END WHERE id = ANY(${ids})
      RETURNING id, state::text`;
    await tx.enqueue(
      "read",
      documents.flatMap(({ id, state }) => (state === "WAITING" ? { documentId: id } : [])),
    );
    await settleCopies(tx, ids);
    await tx.enqueue(
      "fetch",
      items.filter(({ kind }) => kind === "URL").map(({ id }) => ({ itemId: id })),
    );
    if (items.some(({ kind }) => kind === "DRIVE")) await tx.enqueue("place", [{ collectionId: found.collectionId }]);
    if (items.some(({ kind }) => kind === "PAGE")) await tx.enqueue("rearrange", [{ importId }]);
  });
  return found;
}

export const getImport = async (caller: Caller, id: string): Promise<Import> =>
  (await findImport(caller, id)) ?? notFound("import");

export function findImport(caller: Caller, id: string): Promise<Import | null> {
  permit(caller, "import files");
  return caller.library.db.import.findFirst({ where: { id, collection: CATALOGUING.where(caller) } });
}

/** Those of watched folders are listed apart, since each has so many. */
export function listImports(caller: Caller, paging: Paging, watchId: string | null = null): Promise<Import[]> {
  permit(caller, "import files");
  const { where, ...stretch } = keyset(paging, "newest first");
  return caller.library.db.import.findMany({
    where: { ...where, watchId, collection: CATALOGUING.where(caller) },
    ...stretch,
  });
}

export function listImportItems(
  caller: Caller,
  batch: Import,
  { outcome, inReview }: { outcome?: Outcome; inReview?: boolean },
  paging: Paging,
): Promise<ImportItem[]> {
  permit(caller, "import files");
  const { where, ...stretch } = keyset(paging, "oldest first");
  const AND = inReview === undefined ? [] : itemsByReview(batch, inReview);
  const outcomes = outcome && { in: outcome === "PENDING" ? [outcome, "HELD" as const] : [outcome] };
  return caller.library.db.importItem.findMany({
    where: { ...where, importId: batch.id, outcome: outcomes, AND },
    ...stretch,
  });
}

export async function countOutcomes(caller: Caller, importIds: readonly string[]): Promise<OutcomeCounts[]> {
  permit(caller, "import files");
  const groups = await caller.library.db.importItem.groupBy({
    by: ["importId", "outcome"],
    where: { importId: { in: [...importIds] } },
    _count: true,
  });
  const countOf = (id: string, outcome: Outcome): number =>
    groups.find((group) => group.importId === id && group.outcome === outcome)?._count ?? 0;
  return importIds.map((id) => mapValues(Outcome, (outcome) => countOf(id, outcome)));
}

/** The record that stands for each file in its collection. A duplicate of the first release has only another's. */
export async function recordsOfItems(caller: Caller, itemIds: readonly string[]): Promise<(string | null)[]> {
  const source = { select: { id: true, recordId: true } } as const;
  const items = await caller.library.db.importItem.findMany({
    where: { id: { in: [...itemIds] } },
    include: {
      entry: source,
      document: { select: { sources: { ...source, where: { kind: "FILE" }, orderBy: { id: "asc" } } } },
    },
  });
  const rows = items.flatMap(({ id, kind, recordId, sourceId, entry, document }) => {
    if (entry) return [{ id, recordId: entry.recordId }];
    if (kind === "DRIVE") return [{ id, recordId }];
    const sources = (document?.sources ?? []).filter((one) => sourceId === null || one.id === sourceId);
    return sources.map((one) => ({ id, recordId: one.recordId }));
  });
  const shut = shutTo(caller);
  const where = { id: { in: rows.flatMap(({ recordId }) => recordId ?? []) }, collectionId: { in: shut } };
  const hidden = shut.length > 0 ? await caller.library.db.record.findMany({ where, select: { id: true } }) : [];
  const seen = rows.filter(({ recordId }) => !hidden.some(({ id }) => id === recordId));
  return itemIds.map((id) => seen.find((row) => row.id === id)?.recordId ?? null);
}
