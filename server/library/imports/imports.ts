import { InputError } from "../../../extraction/input-error.ts";
import type { Import, ImportItem, Outcome, Prisma } from "../../generated/prisma/client.ts";
import type { Caller } from "../caller.ts";
import { getCollection } from "../collections.ts";
import { notFound } from "../input.ts";
import { transaction } from "../library.ts";
import { getOntology } from "../listings/ontologies.ts";
import { keyset, type Paging } from "../paging.ts";
import { permit } from "../permissions.ts";

export type OutcomeCounts = Record<Outcome, number>;

export interface ImportOptions {
  ontology?: string | undefined;
  fetchFiles?: boolean | undefined;
}

export async function startImport(
  caller: Caller,
  collectionSlug: string,
  options: ImportOptions = {},
): Promise<Import> {
  permit(caller, "import files");
  const collection = await getCollection(caller, collectionSlug);
  // A file that is about to go with its collection would be counted as a duplicate, and then be in neither.
  const going = await caller.library.db.collection.findFirst({ where: { deleted: true } });
  if (going)
    throw new InputError("CONFLICT", `"${going.name}" is still being deleted. Import again when that is done.`);
  if (options.ontology !== undefined) await getOntology(caller, options.ontology);
  return caller.library.db.import.create({ data: { collectionId: collection.id, actor: caller.name, ...options } });
}

/** Nothing is kept of a zip or an entry that was refused, so there is nothing to try again. */
const RETRYABLE = {
  outcome: "FAILED",
  OR: [{ kind: "URL" }, { documentId: { not: null } }],
} satisfies Prisma.ImportItemWhereInput;

export const isRetryable = ({ outcome, kind, documentId }: ImportItem): boolean =>
  outcome === "FAILED" && (kind === "URL" || documentId !== null);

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
    // Another import may have brought the same bytes since, with better luck.
    const settled = await tx.db.importItem.updateMany({
      where: { ...failed, kind: "FILE", document: { state: "CATALOGUED" } },
      data: { ...cleared, outcome: "DUPLICATE" },
    });
    const items = await tx.db.importItem.updateManyAndReturn({
      where: { ...failed, ...RETRYABLE },
      data: { ...cleared, outcome: "PENDING" },
    });
    if (settled.count + items.length === 0 && (await tx.db.importItem.count({ where: failed })) > 0)
      throw new InputError("CONFLICT", "What was refused has not been kept. Mend it, and import it again.");
    const ids = [...new Set(items.flatMap(({ kind, documentId }) => (kind === "FILE" && documentId) || []))];
    await tx.db.document.updateMany({ where: { id: { in: ids } }, data: { state: "WAITING" } });
    await tx.enqueue(
      "read",
      ids.map((documentId) => ({ documentId })),
    );
    await tx.enqueue(
      "fetch",
      items.filter(({ kind }) => kind === "URL").map(({ id }) => ({ itemId: id })),
    );
    if (items.some(({ kind }) => kind === "PAGE")) await tx.enqueue("rearrange", [{ importId }]);
  });
  return found;
}

export const getImport = async (caller: Caller, id: string): Promise<Import> =>
  (await findImport(caller, id)) ?? notFound("import");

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
    ATTACHED: 0,
    FAILED: 0,
    ...Object.fromEntries(
      groups.filter((group) => group.importId === id).map((group) => [group.outcome, group._count]),
    ),
  }));
}

export async function recordsOfItems(caller: Caller, documentIds: readonly string[]): Promise<(string | null)[]> {
  const sources = await caller.library.db.source.findMany({
    where: { kind: "FILE", key: { in: [...documentIds] } },
    select: { key: true, recordId: true },
  });
  return documentIds.map((id) => sources.find(({ key }) => key === id)?.recordId ?? null);
}
