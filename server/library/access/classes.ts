import { uniq } from "es-toolkit";
import { NAMED_FROM, nameClass } from "../../../extraction/classes/naming.ts";
import type { Signature } from "../../../extraction/classes/signature.ts";
import { type Class, Prisma, type Template } from "../../generated/prisma/client.ts";
import type { Caller } from "../core/caller.ts";
import { idsOf } from "../core/ids.ts";
import { forbid } from "../core/input.ts";
import type { Database } from "../core/library.ts";
import { constantsOf } from "../records/model/draft.ts";
import { may } from "./permissions.ts";
import { CATALOGUING, cataloguesAll, READING, shutTo } from "./rules.ts";
import { UNDELETED_DOCUMENT } from "./visibility.ts";

// A class spans collections. Each caller sees the part of it that they read, and teaches it only if they catalogue it all.

/** By field: the restricted collections to which a constant is kept, since its class had no other members when it was set. */
export type ConstantHomes = Partial<Record<string, string[]>>;

export const constantHomesOf = ({ constantHomes }: Class): ConstantHomes => constantHomes as ConstantHomes;

const HOLDERS = Prisma.sql`FROM "Source" JOIN "Record" ON "Record".id = "recordId" WHERE "documentId" = "Document".id`;

/** For the rows of `Document`: those that count as members of their classes. */
export function seenMembers(caller: Caller): Prisma.Sql {
  if (shutTo(caller).length === 0) return UNDELETED_DOCUMENT;
  return Prisma.sql`EXISTS (SELECT ${HOLDERS} AND ${READING.rows(caller)})`;
}

/** For the rows of `Class`: some of its words come from documents that the caller may not read. */
export function hasShutDocuments(caller: Caller): Prisma.Sql {
  if (may(caller, "manage classes")) return Prisma.sql`false`;
  const shut = shutTo(caller);
  if (shut.length === 0) return Prisma.sql`"Class".sealed`;
  // A document is placed in its class before it has a record.
  return Prisma.sql`("Class".sealed OR EXISTS (
    SELECT FROM "Document" WHERE "Document"."classId" = "Class".id AND NOT ${seenMembers(caller)} AND (
      EXISTS (SELECT ${HOLDERS} AND "collectionId" = ANY(${shut}::text[])) OR EXISTS (
        SELECT FROM "ImportItem" JOIN "Import" ON "Import".id = "importId"
        WHERE "documentId" = "Document".id AND "collectionId" = ANY(${shut}::text[])))))`;
}

/** Classes as the caller may see them. One that they see only a part of is named from that part, or is null if that is empty. */
export async function seenClasses(caller: Caller, classes: Class[]): Promise<(Class | null)[]> {
  if (may(caller, "manage classes")) return classes;
  const shut = shutTo(caller);
  if (shut.length === 0 && !classes.some(({ sealed }) => sealed)) return classes;
  const parts = await caller.library.db.$queryRaw<{ id: string; signatures: (Signature | null)[] }[]>`
    SELECT id, to_jsonb(array(
      SELECT (SELECT signature FROM "ClassEntry" WHERE "documentId" = "Document".id) FROM "Document"
      WHERE "Document"."classId" = "Class".id AND ${seenMembers(caller)} ORDER BY "Document".id LIMIT ${NAMED_FROM}
    )) AS signatures FROM "Class" WHERE id = ANY(${idsOf(classes)}) AND ${hasShutDocuments(caller)}`;
  return classes.map((found) => {
    const homes = constantHomesOf(found);
    const isTold = (field: string): boolean => homes[field]?.some((id) => !found.sealed && !shut.includes(id)) ?? true;
    const constants = Object.fromEntries(Object.entries(constantsOf(found)).filter(([field]) => isTold(field)));
    const part = parts.find(({ id }) => id === found.id);
    if (!part) return { ...found, constants };
    if (part.signatures.length === 0) return null;
    return { ...found, constants, name: nameClass(part.signatures.filter((one) => one !== null)), lastLesson: null };
  });
}

/** A template has words of its examples, and its problems quote their records. */
export async function seenTemplates(caller: Caller, classId: string, templates: Template[]): Promise<Template[]> {
  if (may(caller, "manage templates") || templates.length === 0) return templates;
  const examples = templates.flatMap(({ exampleIds }) => exampleIds);
  const [{ hidden }] = await caller.library.db.$queryRaw<[{ hidden: boolean }]>`
    SELECT ${hasShutDocuments(caller)} OR EXISTS (
      SELECT FROM "Record" WHERE "collectionId" = ANY(${shutTo(caller)}::text[])
        AND ("classId" = ${classId} OR "Record".id = ANY(${examples}::text[]))
    ) AS hidden FROM "Class" WHERE id = ${classId}`;
  return hidden ? [] : templates;
}

/** Those of some classes that have records which the caller may not change. */
export async function classesBeyond(
  caller: Caller,
  ids: string[],
  db: Database = caller.library.db,
): Promise<string[]> {
  if (ids.length === 0 || cataloguesAll(caller)) return [];
  const record = { mergedIntoId: null, collection: { deleted: false, NOT: CATALOGUING.where(caller) } };
  const rows = await db.class.findMany({
    where: { id: { in: ids }, documents: { some: { sources: { some: { kind: "FILE", record } } } } },
    select: { id: true },
  });
  return idsOf(rows);
}

/** For what changes every record of a class. */
export async function permitWholeClass(caller: Caller, id: string): Promise<void> {
  if ((await classesBeyond(caller, [id])).length > 0)
    forbid("This class has records in a collection that you do not catalogue. Ask an admin.");
}

/** Those of some records whose corrections by the caller must teach nothing. */
export async function untaughtAmong(
  caller: Caller,
  ids: string[],
  db: Database = caller.library.db,
): Promise<string[]> {
  if (cataloguesAll(caller)) return [];
  // They may be the whole library, and Prisma would send a parameter for each id.
  const records = await db.$queryRaw<{ id: string; classId: string }[]>`
    SELECT id, "classId" FROM "Record" WHERE id = ANY(${ids}) AND "classId" IS NOT NULL`;
  const beyond = await classesBeyond(caller, uniq(records.map(({ classId }) => classId)), db);
  return records.filter(({ classId }) => beyond.includes(classId)).map(({ id }) => id);
}

/** Where a constant that is set now is kept. Nothing if its class has records that everyone signed in may read. */
export async function homesForConstant(db: Database, classId: string): Promise<string[] | undefined> {
  const homes = await db.collection.findMany({
    where: { deleted: false, records: { some: { sources: { some: { kind: "FILE", document: { classId } } } } } },
  });
  return homes.length > 0 && homes.every(({ restricted }) => restricted) ? idsOf(homes) : undefined;
}
