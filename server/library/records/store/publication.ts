import { hash } from "node:crypto";
import { isOntologyField } from "../../../../extraction/values/model.ts";
import { LOCKS, shareLock } from "../../../database/locks.ts";
import { rowsOf } from "../../../database/rows.ts";
import { fitOf } from "../../../formats/demands.ts";
import type { Collection } from "../../../generated/prisma/client.ts";
import { isPublic } from "../../access/visibility.ts";
import type { Database, Library } from "../../core/library.ts";
import { internalAmong, type OwnField, ownFields, withoutFields } from "../../fields/own-fields.ts";
import { linksTo } from "../links.ts";
import { type Draft, statementOf } from "../model/draft.ts";
import type { PublishedRecord } from "../model/published.ts";

export interface Publishable {
  record: Draft & { id: string };
  collection: Pick<Collection, "slug" | "public" | "sharesHarvested">;
  /** All its values come from another repository. */
  harvested: boolean;
  files: Pick<PublishedRecord, "files" | "closed">;
}

/** Brings publication rows up to date. A record that stops being public leaves a tombstone in its last set. */
export async function publish(db: Database, items: Publishable[]): Promise<void> {
  const live = items.filter(
    ({ record, collection, harvested }) => isPublic(record, collection) && (!harvested || collection.sharesHarvested),
  );
  const gone = items.filter((item) => !live.includes(item)).map(({ record }) => record.id);
  const hasAdded = live.some(({ record }) => Object.keys(record.values).some(isOntologyField));
  const own = hasAdded ? await ownFields(db) : [];
  const rows = live.map(({ record, collection, files }) => {
    const output = {
      setSpec: collection.slug,
      entry: withOwnFieldsPublished({ ...statementOf(record.values), ...files }, own),
    };
    return {
      recordId: record.id,
      ...output,
      ...fitOf(output.entry),
      hash: hash("sha256", JSON.stringify(output), "base64url"),
    };
  });
  await shareLock(db, "datestamps");
  const turned = await turnedAmong(db, [
    ...rows.map(({ recordId: id, entry }) => ({ id, title: entry.values.title?.[0] ?? "" })),
    ...gone.map((id) => ({ id, title: null })),
  ]);
  // An upgrade may complete an entry and leave its hash. Mending that hash is no news for harvesters.
  await db.$executeRaw`
    WITH buried AS (
      UPDATE "Publication" SET entry = NULL, hash = '', "unfitFor" = '{}', datestamp = date_trunc('second', clock_timestamp())
      WHERE "recordId" = ANY(${gone}) AND entry IS NOT NULL
    )
    INSERT INTO "Publication" ("recordId", "setSpec", entry, hash, "carriedBy", "unfitFor", datestamp)
    SELECT "recordId", "setSpec", entry, hash, "carriedBy", "unfitFor", date_trunc('second', clock_timestamp())
    FROM ${rowsOf("Publication", rows)}
    ON CONFLICT ("recordId") DO UPDATE
    SET "setSpec" = excluded."setSpec", entry = excluded.entry, hash = excluded.hash,
      datestamp = CASE WHEN "Publication".entry = excluded.entry AND "Publication"."setSpec" = excluded."setSpec"
        THEN "Publication".datestamp ELSE excluded.datestamp END,
      "carriedBy" = ARRAY(SELECT DISTINCT unnest("Publication"."carriedBy" || excluded."carriedBy") ORDER BY 1),
      "unfitFor" = excluded."unfitFor"
    WHERE "Publication".hash <> excluded.hash`;
  await redateLinksTo(db, turned);
}

/** Those that are about to appear to harvesters, to get another title, or to disappear (a title of null). */
async function turnedAmong(db: Database, next: { id: string; title: string | null }[]): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM jsonb_to_recordset(${JSON.stringify(next)}::jsonb) next (id text, title text)
    WHERE title IS DISTINCT FROM (
      SELECT coalesce(entry #>> '{values,title,0}', '') FROM "Publication" WHERE "recordId" = id AND entry IS NOT NULL
    )`;
  return rows.map(({ id }) => id);
}

/** A link shows its other end's title, and only while that is public. So what harvesters get of the linking records has changed too. */
async function redateLinksTo(db: Database, ids: string[]): Promise<void> {
  const linking = ids.length > 0 ? (await linksTo(db, ids)).map(({ recordId }) => recordId) : [];
  if (linking.length === 0) return;
  // Whoever holds one of these rows is dating it already, and might be waiting for one of ours.
  await db.$executeRaw`
    UPDATE "Publication" SET datestamp = date_trunc('second', clock_timestamp()) WHERE "recordId" IN (
      SELECT "recordId" FROM "Publication" WHERE "recordId" = ANY(${linking}) AND entry IS NOT NULL FOR UPDATE SKIP LOCKED
    )`;
}

/**
 * The database's time, once every write that has a datestamp has committed. Any later write is stamped no
 * earlier, so a harvester that next asks `from` this moment misses nothing, whichever machine wrote.
 */
export async function settledTime(library: Library): Promise<Date> {
  const [{ now }] = await library.db.$queryRaw<[{ now: Date }]>`
    WITH settled AS MATERIALIZED (SELECT pg_advisory_xact_lock(${LOCKS.datestamps}))
    SELECT date_trunc('second', clock_timestamp()) AS now FROM settled`;
  return now;
}

/** An entry without its internal fields, and with the elements of Dublin Core that carry the others. */
function withOwnFieldsPublished(entry: PublishedRecord, own: readonly OwnField[]): PublishedRecord {
  const values = withoutFields(entry.values, internalAmong(own));
  const mapped = own.flatMap(({ name, dublinCore }) =>
    dublinCore && values[name] ? { name, element: dublinCore } : [],
  );
  return { ...entry, values, ...(mapped.length > 0 && { mapped }) };
}
