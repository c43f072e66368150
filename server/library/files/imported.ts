import { namedInRestricted } from "../access/twins.ts";
import type { Database } from "../core/library.ts";
import { nameOf } from "../intake/imports/file-name.ts";
import { resolved } from "../records/model/resolve.ts";
import type { Write } from "../records/store/write.ts";
import { withEntry } from "./model.ts";

/**
 * `resolved`, for the records that some imported files are about to join. A file that a person added to another record,
 * and that is closed there, must not come out through an import. Nor must the name that it has in a restricted collection.
 */
export async function heedingEntries(
  db: Database,
  arriving: { documentId: string; key: string; path?: string }[],
): Promise<Write["change"]> {
  if (arriving.length === 0) return resolved;
  const ids = arriving.map(({ documentId }) => documentId);
  const closed = await db.fileStanding.findMany({
    where: { documentId: { in: ids }, listed: true, OR: [{ closed: true }, { record: { filesPublic: false } }] },
    select: { documentId: true, record: { select: { collection: { select: { id: true, restricted: true } } } } },
  });
  // What a restricted collection has decided holds only there.
  const isClosedFor = (documentId: string, collectionId: string): boolean =>
    closed
      .filter((standing) => standing.documentId === documentId)
      .some(({ record: { collection } }) => !collection.restricted || collection.id === collectionId);
  const names = await namedInRestricted(db, ids);
  return (draft, surroundings) => {
    let result = draft;
    for (const { documentId, key, path } of arriving) {
      const source = surroundings.sources.find((one) => one.key === key);
      if (!source) continue;
      if (isClosedFor(documentId, draft.collectionId)) result = { ...result, filesPublic: false };
      const entry = { name: nameOf(path ?? ""), mediaType: source.document?.mediaType ?? null };
      const isRenamed = path !== undefined && (names.get(documentId) ?? entry.name) !== entry.name;
      if (isRenamed && !result.files.entries?.[documentId])
        result = { ...result, files: withEntry(result.files, documentId, entry) };
    }
    return resolved(result, surroundings);
  };
}
