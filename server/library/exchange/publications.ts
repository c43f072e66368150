import { Prisma, type Publication } from "../../generated/prisma/client.ts";
import { visitor } from "../core/caller.ts";
import type { Library } from "../core/library.ts";
import { hiddenFrom, withoutFields } from "../fields/own-fields.ts";
import { withSeenLinks } from "../records/links.ts";
import type { Statement } from "../records/model/draft.ts";

// What harvesters see. It is the same for everyone, so these take no caller.

export interface PublicationQuery {
  set?: string;
  /** Only those that this format has ever carried, for one that cannot carry all. */
  carriedBy?: string;
  from?: Date;
  until?: Date;
  after?: { datestamp: Date; recordId: string };
}

/** A collection that has just been made private is hidden at once, though its tombstones are written batch by batch. */
const OUTPUT = Prisma.sql`"recordId", "setSpec", datestamp, "carriedBy",
  CASE WHEN "setSpec" IN (SELECT slug FROM "Collection" WHERE public) THEN entry END AS entry`;

export type Published = Omit<Publication, "hash" | "unfitFor">;

function matching({ set, carriedBy, from, until, after }: PublicationQuery): Prisma.Sql {
  const conditions = [
    Prisma.sql`true`,
    set !== undefined && Prisma.sql`"setSpec" = ${set}`,
    carriedBy !== undefined && Prisma.sql`${carriedBy} = ANY("carriedBy")`,
    from && Prisma.sql`datestamp >= ${from}`,
    until && Prisma.sql`datestamp <= ${until}`,
    after && Prisma.sql`(datestamp, "recordId") > (${after.datestamp}, ${after.recordId})`,
  ];
  return Prisma.join(conditions.filter(Boolean), " AND ");
}

/** A field that has just been made internal is hidden at once too, though entries are written again batch by batch. */
async function withPublicValues(library: Library, rows: Published[]): Promise<Published[]> {
  const entries = rows.map((row) => {
    const values = (row.entry as Statement | null)?.values ?? {};
    return { id: row.recordId, values, row, stored: values };
  });
  const hidden = await hiddenFrom(visitor(library));
  return (await withSeenLinks(visitor(library), entries)).map(({ row, stored, linkedTitles, ...seen }) => {
    const values = withoutFields(seen.values, hidden);
    return values === stored ? row : { ...row, entry: { ...(row.entry as object), values, linkedTitles } };
  });
}

export async function listPublications(library: Library, query: PublicationQuery, limit: number): Promise<Published[]> {
  const rows = await library.db.$queryRaw<Published[]>`
    SELECT ${OUTPUT} FROM "Publication" WHERE ${matching(query)} ORDER BY datestamp, "recordId" LIMIT ${limit}`;
  return withPublicValues(library, rows);
}

export async function countPublications({ db }: Library, query: PublicationQuery): Promise<number> {
  const [{ count }] = await db.$queryRaw<[{ count: number }]>`
    SELECT count(*)::int FROM "Publication" WHERE ${matching(query)}`;
  return count;
}

export async function findPublication(library: Library, recordId: string): Promise<Published | undefined> {
  const rows = await library.db.$queryRaw<Published[]>`
    SELECT ${OUTPUT} FROM "Publication" WHERE "recordId" = ${recordId}`;
  return (await withPublicValues(library, rows))[0];
}

/** Public collections, and those that once were, since their tombstones still name them. */
export function listSets({ db }: Library): Promise<{ spec: string; name: string }[]> {
  return db.$queryRaw`
    WITH RECURSIVE used AS (
      SELECT min("setSpec") AS spec FROM "Publication"
      UNION ALL SELECT (SELECT min("setSpec") FROM "Publication" WHERE "setSpec" > spec) FROM used WHERE spec IS NOT NULL
    )
    SELECT slug AS spec, name FROM "Collection" WHERE public
    UNION SELECT spec, spec FROM used WHERE spec IS NOT NULL AND spec NOT IN (SELECT slug FROM "Collection" WHERE public)
    ORDER BY 1`;
}
