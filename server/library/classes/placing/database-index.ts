import type { ClassIndex, ComparedDocument } from "../../../../extraction/classes/classify.ts";
import { NAMED_FROM, namesFor } from "../../../../extraction/classes/naming.ts";
import type { Signature } from "../../../../extraction/classes/signature.ts";
import { lockRows, takeLock } from "../../../database/locks.ts";
import { storableJson } from "../../../database/storable.ts";
import type { Class } from "../../../generated/prisma/client.ts";
import { idsOf } from "../../core/ids.ts";
import { notFound } from "../../core/input.ts";
import type { Database, Transaction } from "../../core/library.ts";
import { teachLater } from "../learning/teach-later.ts";
import { unusedName } from "./names.ts";

/** One writer at a time, on any machine, so that two workers never found the same class twice. */
export async function lockClasses(db: Database): Promise<void> {
  await takeLock(db, "classes");
}

/** Keeps a lesson from changing its template until the commit. */
export async function lockClass(db: Database, id: string): Promise<Class> {
  await lockRows(db, "Class", [id]);
  return (await db.class.findUnique({ where: { id } })) ?? notFound("class");
}

/** The same for a class, or for the one that took its place. */
export async function lockStandingClass(db: Database, id: string): Promise<Class> {
  const found = await lockClass(db, id);
  return found.mergedIntoId ? lockStandingClass(db, found.mergedIntoId) : found;
}

const signatureIn = ({ signature }: { signature: unknown }): Signature => signature as Signature;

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
  async entries(ids: string[]): Promise<ComparedDocument[]> {
    const entries = await this.#tx.db.classEntry.findMany({
      where: { documentId: { in: ids }, document: { OR: [{ pinned: false }, { classId: { not: null } }] } },
      select: { signature: true, document: { select: { id: true, classId: true } } },
    });
    return entries.map((entry) => ({ ...entry.document, signature: signatureIn(entry) }));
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
    await this.#tx.db.document.updateMany({ where: { id: { in: ids } }, data: { classId } });
    await this.rename(classId);
  }

  /** Names a class from its first members, until a person does. */
  async rename(classId: string): Promise<void> {
    const { db } = this.#tx;
    const found = await db.class.findFirst({ where: { id: classId, named: false }, select: { name: true } });
    if (!found) return;
    const first = await db.document.findMany({
      where: { classId },
      select: { id: true },
      orderBy: { id: "asc" },
      take: NAMED_FROM + 1,
    });
    if (found.name !== "" && first.length > NAMED_FROM) return;
    const entries = await db.classEntry.findMany({
      where: { documentId: { in: idsOf(first) } },
      orderBy: { documentId: "asc" },
    });
    if (entries.length === 0) return;
    const name = await unusedName(db, classId, namesFor(entries.map(signatureIn)));
    await db.class.update({ where: { id: classId }, data: { name } });
  }

  async unite(classId: string, otherId: string): Promise<string> {
    const both = await this.#tx.db.class.findMany({
      where: { id: { in: [classId, otherId] } },
      orderBy: { id: "asc" },
    });
    const worked = both.filter(({ curated, templateId }) => curated || templateId);
    const [older, newer] = both;
    if (!older || !newer || worked.length > 1) return classId;
    const kept = (worked[0] ?? older).id;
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
