import type { Source } from "../../../generated/prisma/client.ts";
import type { Database } from "../../core/library.ts";

type Known = Pick<Source, "id" | "recordId" | "documentId">;

/** The ids of those of some sources that are files which a link of their record brought. */
export async function fetchedAmong(db: Database, sources: Known[]): Promise<Set<string>> {
  const documentIds = sources.flatMap(({ documentId }) => documentId ?? []);
  if (documentIds.length === 0) return new Set();
  const items = await db.importItem.findMany({
    where: { documentId: { in: documentIds }, recordId: { not: null }, outcome: { not: "DUPLICATE" } },
    select: { sourceId: true, recordId: true, documentId: true },
  });
  // An item is told of its source only after the first write of that.
  const isFetched = ({ id, recordId, documentId }: Known): boolean =>
    items.some((item) =>
      item.sourceId ? item.sourceId === id : item.recordId === recordId && item.documentId === documentId,
    );
  return new Set(sources.filter(isFetched).map(({ id }) => id));
}

/** Gives a test of whether all of a record's sources came from another repository, as items or as their files. */
export async function harvestedTest(
  db: Database,
  records: { sources: (Known & Pick<Source, "kind">)[] }[],
): Promise<(sources: Pick<Source, "id" | "kind">[]) => boolean> {
  const isItem = ({ kind }: Pick<Source, "kind">): boolean => kind === "HARVEST";
  const ofHarvested = records.flatMap(({ sources }) => (sources.some(isItem) ? sources : []));
  const fetched = await fetchedAmong(db, ofHarvested);
  return (sources) => sources.some(isItem) && sources.every((source) => isItem(source) || fetched.has(source.id));
}
