import type { Extraction } from "../../../../extraction/values/model.ts";
import { insertRows, upsertRows } from "../../../database/rows.ts";
import type { Source, SourceKind } from "../../../generated/prisma/client.ts";
import { ulid } from "../../core/ids.ts";
import type { Database, Transaction } from "../../core/library.ts";
import { resolved } from "../model/resolve.ts";
import { keepReplaced, type Replaced } from "./replaced.ts";
import { lockRecords } from "./rows.ts";
import { type ChangeSetRef, type Write, type Written, writeRecords } from "./write.ts";

export interface SourceReading {
  kind: SourceKind;
  key: string;
  documentId?: string;
  extraction: Extraction;
  listingId?: string;
  details?: object;
  /** Where a source that is new goes: into a record of its own, or to one that exists. */
  home: { collectionId: string } | { recordId: string };
}

type KnownSource = Pick<Source, "kind" | "key" | "recordId"> & Replaced;

/** The sources that were read before. Their records are locked, since a merge locks those and then moves the sources. */
async function knownSources(db: Database, readings: SourceReading[]): Promise<KnownSource[]> {
  // As the database writes the JSON, since a replaced reading is known by the hash of that text.
  const known = await db.$queryRaw<KnownSource[]>`
    SELECT kind::text, key, "recordId", id AS "sourceId", extraction::text AS json FROM "Source"
    WHERE kind = ANY(${readings.map(({ kind }) => kind)}::text[]::"SourceKind"[]) AND key = ANY(${readings.map(({ key }) => key)})`;
  if (known.length === 0) return known;
  const homes = readings.flatMap(({ home }) => ("recordId" in home ? home.recordId : []));
  await lockRecords(db, [...homes, ...known.map(({ recordId }) => recordId)]);
  const unmoved = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Source" JOIN unnest(${known.map(({ sourceId }) => sourceId)}::text[], ${known.map(({ recordId }) => recordId)}::text[])
      AS known(id, "recordId") USING (id, "recordId")`;
  return unmoved.length === known.length ? known : knownSources(db, readings);
}

/**
 * Stores what was read from some sources (at most `WRITE_BATCH`) and brings their records up to date. Reading a
 * source again finds it by kind and key, so this can safely run twice. Gives each reading's record, in order.
 */
export async function catalogueSources(
  tx: Transaction,
  changeSet: ChangeSetRef,
  readings: SourceReading[],
  change: Write["change"] = resolved,
): Promise<Written[]> {
  if (readings.length === 0) return [];
  const known = await knownSources(tx.db, readings);
  const newRecords: { id: string; collectionId: string }[] = [];
  const rows = readings.map(({ home, ...source }) => {
    const existing = known.find(({ kind, key }) => kind === source.kind && key === source.key)?.recordId;
    const recordId = existing ?? ("recordId" in home ? home.recordId : ulid());
    if (!existing && "collectionId" in home) newRecords.push({ id: recordId, collectionId: home.collectionId });
    return { ...source, id: ulid(), recordId };
  });

  await insertRows(tx.db, "Record", newRecords);
  await upsertRows(tx.db, "Source", rows, { key: ["kind", "key"], update: ["documentId", "extraction", "details"] });
  const begun = typeof changeSet === "string" ? changeSet : { ...changeSet, id: changeSet.id ?? ulid() };
  const written = await writeRecords(tx, { ids: rows.map((row) => row.recordId), changeSet: begun, change });
  await keepReplaced(tx.db, typeof begun === "string" ? begun : begun.id, known);
  return rows.flatMap((row) => written.find(({ id }) => id === row.recordId) ?? []);
}
