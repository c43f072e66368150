import type { ClassIndex, ComparedDocument } from "../../../../extraction/classes/classify.ts";
import { NAMED_FROM, namesFor } from "../../../../extraction/classes/naming.ts";
import type { Signature } from "../../../../extraction/classes/signature.ts";
import { storableJson } from "../../../database/storable.ts";
import type { Class } from "../../../generated/prisma/client.ts";
import { notFound } from "../../core/input.ts";
import type { Database, Transaction } from "../../core/library.ts";
import { teachLater } from "../learning/teach-later.ts";
import { unusedName } from "./names.ts";

const CLASSES_LOCK = 7_236_861;

/** One writer at a time, on any machine, so that two workers never found the same class twice. */
export async function lockClasses(db: Database): Promise<void> {
  await db.$executeRaw`SELECT pg_advisory_xact_lock(${CLASSES_LOCK})`;
}

/** Keeps a lesson from changing its template until the commit. */
export async function lockClass(db: Database, id: string): Promise<Class> {
  await db.$executeRaw`SELECT 1 FROM "Class" WHERE id = ${id} FOR NO KEY UPDATE`;
  return (await db.class.findUnique({ where: { id } })) ?? notFound("class");
}

/** The same for a class, or for the one that took its place. */
export async function lockStandingClass(db: Database, id: string): Promise<Class> {
  const found = await lockClass(db, id);
  return found.mergedIntoId ? lockStandingClass(db, found.mergedIntoId) : found;
}

/** A library's index of title pages, within a transaction that holds the lock. */
export class DatabaseIndex implements ClassIndex {
  readonly #tx: Transaction;

  constructor(tx: Transaction) {
    this.#tx = tx;
  }

  async holders(keys: number[], most: number): Promise<string[][]> {
    const rows = await this.#tx.db.$queryRaw<{ ids: string }[]>`
      SELECT array_to_string(array(SELECT "documentId" FROM "ClassKey" WHERE key = wanted ORDER BY "documentId" DESC LIMIT ${most}), ' ') AS ids
      FROM unnest(${keys.map((key) => key | 0)}::int[]) wanted`;
    return rows.map(({ ids }) => (ids ? ids.split(" ") : []));
  }

  /** Leaves out a document that a person took out of every class. */
  entries(ids: string[]): Promise<ComparedDocument[]> {
    return this.#tx.db.$queryRaw`
      SELECT id, "classId", signature FROM "ClassEntry" JOIN "Document" ON id = "documentId"
      WHERE id = ANY(${ids}) AND (NOT pinned OR "classId" IS NOT NULL)`;
  }

  async add({ id, signature }: ComparedDocument, unsigned: number[]): Promise<void> {
    const keys = unsigned.map((key) => key | 0);
    await this.#tx.db.$executeRaw`
      WITH entry AS (
        INSERT INTO "ClassEntry" ("documentId", signature, keys) VALUES (${id}, ${storableJson(signature)}::jsonb, ${keys}::int[])
        ON CONFLICT DO NOTHING RETURNING keys
      )
      INSERT INTO "ClassKey" (key, "documentId") SELECT unnest(keys), ${id} FROM entry`;
  }

  async remove(ids: string[]): Promise<void> {
    await this.#tx.db.$executeRaw`
      WITH gone AS (DELETE FROM "ClassEntry" WHERE "documentId" = ANY(${ids}) RETURNING "documentId", keys)
      DELETE FROM "ClassKey" USING gone WHERE "ClassKey"."documentId" = gone."documentId" AND key = ANY(gone.keys)`;
  }

  async found(): Promise<string> {
    return (await this.#tx.db.class.create({ data: { name: "" } })).id;
  }

  async assign(ids: string[], classId: string): Promise<void> {
    await this.#tx.db.$executeRaw`UPDATE "Document" SET "classId" = ${classId} WHERE id = ANY(${ids})`;
    await this.rename(classId);
  }

  /** Names a class from its first members, until a person does. */
  async rename(classId: string): Promise<void> {
    const rows = await this.#tx.db.$queryRaw<{ signature: Signature }[]>`
      WITH first AS (SELECT id FROM "Document" WHERE "classId" = ${classId} ORDER BY id LIMIT ${NAMED_FROM + 1})
      SELECT signature FROM "ClassEntry" JOIN first ON id = "documentId"
      WHERE (SELECT NOT named AND (name = '' OR (SELECT count(*) FROM first) <= ${NAMED_FROM}) FROM "Class" WHERE id = ${classId})`;
    if (rows.length === 0) return;
    const name = await unusedName(this.#tx.db, classId, namesFor(rows.map(({ signature }) => signature)));
    await this.#tx.db.class.update({ where: { id: classId }, data: { name } });
  }

  async unite(classId: string, otherId: string): Promise<string> {
    const both = await this.#tx.db.class.findMany({
      where: { id: { in: [classId, otherId] } },
      orderBy: { id: "asc" },
    });
    const worked = both.filter(({ curated, templateId }) => curated || templateId);
    if (worked.length > 1 || both.length < 2) return classId;
    const kept = (worked[0] ?? both[0]!).id;
    await this.#merge(kept, kept === classId ? otherId : classId);
    return kept;
  }

  async #merge(keptId: string, goneId: string): Promise<void> {
    const { db } = this.#tx;
    await db.document.updateMany({ where: { classId: goneId }, data: { classId: keptId } });
    await db.class.update({ where: { id: goneId }, data: { mergedIntoId: keptId } });
    await teachLater(this.#tx, [keptId]);
  }
}
