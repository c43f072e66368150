import { keysOf } from "../../../extraction/classes/keys.ts";
import { signatureOf } from "../../../extraction/classes/signature.ts";
import { InputError } from "../../../extraction/input-error.ts";
import { type Class, type Document, Prisma, type Record as RecordRow } from "../../generated/prisma/client.ts";
import type { Caller } from "../caller.ts";
import { checked, notFound, requiredText } from "../input.ts";
import { layoutOf } from "../layouts.ts";
import { transaction } from "../library.ts";
import { inOrderOf } from "../paging.ts";
import { permit } from "../permissions.ts";
import { UNDELETED_DOCUMENT } from "../visibility.ts";
import { DatabaseIndex, lockClasses } from "./database-index.ts";

const MOST_MOVED = 200;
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
  return found?.mergedIntoId ? findClass(caller, found.mergedIntoId) : found;
}

export const getClass = async (caller: Caller, id: string): Promise<Class> =>
  (await findClass(caller, id)) ?? notFound("class");

/** Where an hour pays most comes first: the untaught classes, the largest first, and then the others. */
export async function listClasses(
  caller: Caller,
  { offset, limit }: { offset: number; limit: number },
): Promise<Class[]> {
  permit(caller, "read the catalogue's workings");
  const { db } = caller.library;
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Class" LEFT JOIN (SELECT key AS id, sum(count) AS size FROM "TermCount" WHERE field = 'class' GROUP BY 1) sizes USING (id)
    WHERE (SELECT true FROM "Document" WHERE "classId" = "Class".id AND ${UNDELETED_DOCUMENT} LIMIT 1)
    ORDER BY "templateId" IS NOT NULL, size DESC NULLS LAST, id OFFSET ${offset} LIMIT ${limit}`;
  const ids = rows.map(({ id }) => id);
  return inOrderOf(ids, await db.class.findMany({ where: { id: { in: ids } } }));
}

export function figuresOf(caller: Caller, ids: readonly string[]): Promise<ClassFigures[]> {
  const members = Prisma.sql`FROM "Document" WHERE "classId" = wanted.id AND ${UNDELETED_DOCUMENT}`;
  return caller.library.db.$queryRaw`
    SELECT (SELECT count(*)::int ${members}) AS documents,
      (SELECT coalesce(sum(count), 0)::int FROM "TermCount" WHERE field = 'class' AND key = wanted.id AND NOT published) AS waiting,
      (SELECT count(*)::int FROM "Record" WHERE "classId" = wanted.id AND cardinality(verified) > 0) AS verified,
      (SELECT count(*) FILTER (WHERE NOT "fitsTemplate") >= greatest(${DRIFT.fewest}::int, ${DRIFT.share}::float * count(*))
        FROM (SELECT "fitsTemplate" ${members} ORDER BY id DESC LIMIT ${DRIFT.latest}) latest) AS drifted,
      to_jsonb(array(SELECT id ${members} ORDER BY id LIMIT 3)) AS "coverIds"
    FROM unnest(${ids}::text[]) WITH ORDINALITY wanted(id, place) ORDER BY place`;
}

export async function renameClass(caller: Caller, id: string, name: string): Promise<Class> {
  permit(caller, "manage classes");
  const data = { name: checked(requiredText("The class's name"), name), named: true, curated: true };
  return caller.library.db.class.update({ where: { id: (await getClass(caller, id)).id }, data });
}

/** The kept class gets the other's documents. The other's id redirects. */
export async function mergeClasses(caller: Caller, keepId: string, otherId: string): Promise<Class> {
  permit(caller, "manage classes");
  const [kept, other] = [await getClass(caller, keepId), await getClass(caller, otherId)];
  if (kept.id === other.id) throw new InputError("BAD_INPUT", "A class cannot be merged with itself.");
  return transaction(caller.library, async (tx) => {
    await lockClasses(tx.db);
    await new DatabaseIndex(tx).merge(kept.id, other.id);
    return tx.db.class.update({ where: { id: kept.id }, data: { curated: true } });
  });
}

/** Moves documents to a class, to a new one, or out of every class. They stay there, and draw their like after them. */
export async function moveDocuments(
  caller: Caller,
  ids: string[],
  to: { classId: string } | "new" | "none",
): Promise<Class | null> {
  permit(caller, "manage classes");
  const { library } = caller;
  if (ids.length > MOST_MOVED) throw new InputError("TOO_LARGE", `Move at most ${MOST_MOVED} documents at a time.`);
  const documents = await library.db.document.findMany({ where: { id: { in: ids }, titlePage: { not: null } } });
  if (documents.length === 0 || documents.length < new Set(ids).size) notFound("document");
  const existing = typeof to === "object" ? (await getClass(caller, to.classId)).id : undefined;
  const signatures = await Promise.all(
    documents.map(async (document) => signatureOf(await layoutOf(library, document))),
  );
  return transaction(library, async (tx) => {
    await lockClasses(tx.db);
    const index = new DatabaseIndex(tx);
    const classId = existing ?? (to === "new" ? await index.found() : null);
    for (const [at, { id }] of documents.entries())
      await index.add({ id, classId, signature: signatures[at]! }, keysOf(signatures[at]!));
    await tx.db.document.updateMany({ where: { id: { in: ids } }, data: { classId, pinned: true } });
    const touched = [classId, ...documents.map((document) => document.classId)].filter((id) => id !== null);
    await tx.db.class.updateMany({ where: { id: { in: touched } }, data: { curated: true } });
    await tx.enqueue(
      "extract",
      ids.map((documentId) => ({ documentId })),
    );
    if (classId) await index.rename(classId);
    return classId ? tx.db.class.findUnique({ where: { id: classId } }) : null;
  });
}

/**
 * Says which page is the title page: of one document, which is then classified anew, or of all in a class that have
 * such a page. These stay in their class, which is still known by the page that was mistaken, as new members will be.
 */
export async function setTitlePage(
  caller: Caller,
  of: { documentId?: string | undefined; classId?: string | undefined },
  page: number,
): Promise<number> {
  permit(caller, "manage classes");
  if (!of.documentId === !of.classId) throw new InputError("BAD_INPUT", "Give either a document or a class.");
  const classId = of.classId && (await getClass(caller, of.classId)).id;
  const where = classId ? { classId } : { id: of.documentId };
  return transaction(caller.library, async (tx) => {
    await lockClasses(tx.db);
    const data = { titlePage: page, titlePageChosen: true, ...(classId && { pinned: true }) };
    const changed: Pick<Document, "id">[] =
      page < 1
        ? []
        : await tx.db.document.updateManyAndReturn({
            where: { ...where, pageCount: { gte: page } },
            data,
            select: { id: true },
          });
    if (changed.length === 0) notFound("page");
    if (classId) await tx.db.class.update({ where: { id: classId }, data: { titlePage: page, curated: true } });
    await tx.enqueue(
      "read",
      changed.map(({ id }) => ({ documentId: id })),
    );
    return changed.length;
  });
}

/** Records of a class that nobody has checked, drawn at random, so that what holds for them is evidence about the rest. */
export async function sampleOf(caller: Caller, classId: string, size: number, seed: string): Promise<RecordRow[]> {
  permit(caller, "edit records");
  const { db } = caller.library;
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Record" WHERE "classId" = ${classId} AND state IN ('NEEDS_REVIEW', 'ACCEPTED') AND "mergedIntoId" IS NULL
      AND NOT held AND restriction IS NULL AND "collectionId" NOT IN (SELECT id FROM "Collection" WHERE deleted)
    ORDER BY md5(id || ${seed}) LIMIT ${size}`;
  const ids = rows.map(({ id }) => id);
  return inOrderOf(ids, await db.record.findMany({ where: { id: { in: ids } } }));
}
