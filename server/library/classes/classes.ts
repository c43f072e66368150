import { type Class, Prisma, type Record as RecordRow } from "../../generated/prisma/client.ts";
import { hasShutDocuments, seenClasses, seenMembers } from "../access/classes.ts";
import { permit } from "../access/permissions.ts";
import { CATALOGUING, READING } from "../access/rules.ts";
import type { Caller } from "../core/caller.ts";
import { idsOf } from "../core/ids.ts";
import { checked, notFound, optionalText } from "../core/input.ts";
import { inOrderOf, type Stretch } from "../core/paging.ts";

const LONGEST_NAME = 1000;
/** A class has drifted when its template fails on this share of its latest documents. */
const DRIFT = { latest: 20, share: 0.4, fewest: 3 };

export interface ClassFigures {
  documents: number;
  waiting: number;
  verified: number;
  drifted: boolean;
  /** Its first few members. */
  coverIds: string[];
}

/** By its permanent id. That of a merged class leads to the one that took its place. */
export async function findClass(caller: Caller, id: string): Promise<Class | null> {
  permit(caller, "read the catalogue's workings");
  const found = await caller.library.db.class.findUnique({ where: { id } });
  if (found?.mergedIntoId) return findClass(caller, found.mergedIntoId);
  const [seen = null] = found ? await seenClasses(caller, [found]) : [];
  return seen;
}

/** For things that the caller has been let see, and that name their class. */
export async function loadClasses(caller: Caller, ids: string[]): Promise<(Class | null)[]> {
  const classes = await seenClasses(caller, await caller.library.db.class.findMany({ where: { id: { in: ids } } }));
  return ids.map((id) => classes.find((found) => found?.id === id) ?? null);
}

export const getClass = async (caller: Caller, id: string): Promise<Class> =>
  (await findClass(caller, id)) ?? notFound("class");

/** Where an hour pays most comes first: the untaught classes, the largest first, and then the others. */
export async function listClasses(caller: Caller, { offset, limit }: Stretch, named = ""): Promise<Class[]> {
  permit(caller, "read the catalogue's workings");
  const words = checked(optionalText("The name", LONGEST_NAME), named);
  // Finding a class by a name that the caller is not shown would give that name away.
  const isNamed = Prisma.sql`strpos(lower(name), lower(${words})) > 0 AND NOT ${hasShutDocuments(caller)}`;
  const rows = await caller.library.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Class" LEFT JOIN (
      SELECT key AS id, sum(count) AS size FROM "TermCount" WHERE field = 'class' AND ${READING.rows(caller)} GROUP BY 1
    ) sizes USING (id)
    WHERE ${words === "" ? Prisma.sql`true` : isNamed}
      AND (SELECT true FROM "Document" WHERE "classId" = "Class".id AND ${seenMembers(caller)} LIMIT 1)
    ORDER BY "templateId" IS NOT NULL, size DESC NULLS LAST, id OFFSET ${offset} LIMIT ${limit}`;
  const ids = idsOf(rows);
  return (await loadClasses(caller, ids)).filter((found) => found !== null);
}

export function figuresOf(caller: Caller, ids: readonly string[]): Promise<ClassFigures[]> {
  const members = Prisma.sql`FROM "Document" WHERE "classId" = wanted.id AND ${seenMembers(caller)}`;
  return caller.library.db.$queryRaw`
    SELECT (SELECT count(*)::int ${members}) AS documents,
      (SELECT coalesce(sum(count), 0)::int FROM "TermCount" WHERE field = 'class' AND key = wanted.id AND NOT published
        AND ${READING.rows(caller)}) AS waiting,
      (SELECT count(*)::int FROM "Record" WHERE "classId" = wanted.id AND cardinality(verified) > 0
        AND ${READING.rows(caller)}) AS verified,
      (SELECT count(*) FILTER (WHERE NOT "fitsTemplate") >= greatest(${DRIFT.fewest}::int, ${DRIFT.share}::float * count(*))
        FROM (SELECT "fitsTemplate" ${members} ORDER BY id DESC LIMIT ${DRIFT.latest}) latest) AS drifted,
      to_jsonb(array(SELECT id ${members} ORDER BY id LIMIT 3)) AS "coverIds"
    FROM unnest(${ids}::text[]) WITH ORDINALITY wanted(id, place) ORDER BY place`;
}

/** Records of a class that nobody has checked, drawn at random, so that what holds for them is evidence about the rest. */
export async function sampleOf(caller: Caller, classId: string, size: number, seed: string): Promise<RecordRow[]> {
  permit(caller, "edit records");
  const { db } = caller.library;
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Record" WHERE "classId" = ${classId} AND state IN ('NEEDS_REVIEW', 'ACCEPTED') AND "mergedIntoId" IS NULL
      AND NOT held AND restriction IS NULL AND ${CATALOGUING.rows(caller)}
    ORDER BY md5(id || ${seed}) LIMIT ${size}`;
  const ids = idsOf(rows);
  return inOrderOf(ids, await db.record.findMany({ where: { id: { in: ids } } }));
}
