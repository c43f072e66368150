import { uniq } from "es-toolkit";
import { Prisma, type Record as RecordRow } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import { visibleCollections, visibleRecords } from "../access/visibility.ts";
import { getCollection } from "../collections/collections.ts";
import type { Caller } from "../core/caller.ts";
import type { Count, Totals } from "./clicks.ts";
import { monthsOf } from "./period.ts";

export interface UsageFilter {
  from?: string;
  to?: string;
  /** A slug. */
  collection?: string;
}

/** What a caller has been let ask about. */
export interface Report {
  caller: Caller;
  months: string[];
  collectionId: string | undefined;
}

export type Dimension = Exclude<keyof Count, keyof Totals>;

/** Counts stay under the id that was used, and are added up through this. So undoing a merge parts them again. */
const MERGES = Prisma.sql`(
  SELECT id, "mergedIntoId" FROM "Record" WHERE "mergedIntoId" IS NOT NULL UNION ALL SELECT id, "mergedIntoId" FROM "Redirect"
)`;

/** The counts, each under the record that its own has become. */
const OF_TODAYS_RECORDS = Prisma.sql`(
  WITH RECURSIVE merges AS ${MERGES}, led AS (
    SELECT * FROM merges UNION SELECT led.id, merges."mergedIntoId" FROM led JOIN merges ON merges.id = led."mergedIntoId"
  )
  SELECT coalesce(led."mergedIntoId", "recordId") AS "recordId", month, "collectionId", views, downloads
  FROM "UsageCount" LEFT JOIN led ON led.id = "recordId" AND led."mergedIntoId" NOT IN (SELECT id FROM merges)
)`;

const NONE: Totals = { views: 0, downloads: 0 };

/** All the use of records that the caller has already been let see. `OFFSET 0` keeps each look-up on its index. */
export async function usageOfRecords(caller: Caller, ids: string[]): Promise<Totals[]> {
  const rows = await caller.library.db.$queryRaw<(Totals & { kept: string })[]>`
    WITH RECURSIVE parts(kept, id) AS (
      SELECT id, id FROM unnest(${uniq(ids)}::text[]) id
      UNION SELECT kept, merged.id
      FROM parts, LATERAL (SELECT id FROM ${MERGES} merges WHERE "mergedIntoId" = parts.id OFFSET 0) merged
    )
    SELECT kept, sum(views)::int AS views, sum(downloads)::int AS downloads
    FROM parts, LATERAL (SELECT * FROM "UsageCount" WHERE "recordId" = parts.id OFFSET 0) counts GROUP BY kept`;
  return ids.map((id) => rows.find(({ kept }) => kept === id) ?? NONE);
}

export async function openReport(caller: Caller, filter: UsageFilter): Promise<Report> {
  permit(caller, "manage the library");
  const months = monthsOf(filter);
  const collection = filter.collection === undefined ? undefined : await getCollection(caller, filter.collection);
  await caller.library.usage.flush();
  return { caller, months, collectionId: collection?.id };
}

/** The sums for each combination of `by`, the most used first. */
export function sumsBy<By extends Dimension>(
  { caller, months, collectionId }: Report,
  by: By[],
  limit: number | null = null,
): Promise<(Pick<Count, By> & Totals)[]> {
  const columns = Prisma.raw(by.map((name) => `"${name}"`).join());
  return caller.library.db.$queryRaw`
    SELECT ${columns}, sum(views)::int AS views, sum(downloads)::int AS downloads
    FROM ${by.some((name) => name === "recordId") ? OF_TODAYS_RECORDS : Prisma.sql`"UsageCount"`} counts
    WHERE month = ANY(${months}) ${collectionId ? Prisma.sql`AND "collectionId" = ${collectionId}` : Prisma.empty}
    GROUP BY ${columns} ORDER BY sum(views + downloads) DESC, ${columns} LIMIT ${limit}`;
}

export type MonthUsage = Totals & { month: string };

/** Every month of the period, in order. */
export async function usageByMonth(report: Report): Promise<MonthUsage[]> {
  const sums = await sumsBy(report, ["month"]);
  return report.months.map((month) => sums.find((sum) => sum.month === month) ?? { month, ...NONE });
}

export interface CollectionName {
  slug: string | null;
  name: string;
}

/** Gives a collection's name by its id. The use of a deleted one still counts, so that a past year's total stays. */
export async function collectionNames({ caller }: Report): Promise<(id: string) => CollectionName> {
  const where = visibleCollections(caller);
  const all = await caller.library.db.collection.findMany({ where, select: { id: true, slug: true, name: true } });
  const byId = new Map<string, CollectionName>(all.map((collection) => [collection.id, collection]));
  return (id) => byId.get(id) ?? { slug: null, name: "A deleted collection" };
}

export async function usageByCollection(report: Report): Promise<(CollectionName & Totals)[]> {
  const [sums, named] = await Promise.all([sumsBy(report, ["collectionId"]), collectionNames(report)]);
  return sums.map((sum) => ({ ...sum, ...named(sum.collectionId) }));
}

export async function recordsById({ caller }: Report, ids: string[]): Promise<Map<string, RecordRow>> {
  const records = await caller.library.db.record.findMany({
    where: { AND: [{ id: { in: ids } }, visibleRecords(caller)] },
  });
  return new Map(records.map((record) => [record.id, record]));
}

export type RecordUsage = Totals & { record: RecordRow | undefined };

export async function mostUsedRecords(report: Report, limit: number): Promise<RecordUsage[]> {
  const sums = await sumsBy(report, ["recordId"], limit);
  const ids = sums.map(({ recordId }) => recordId);
  const records = await recordsById(report, ids);
  return sums.map((sum) => ({ ...sum, record: records.get(sum.recordId) }));
}
