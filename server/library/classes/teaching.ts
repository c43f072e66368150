import type { Class } from "../../generated/prisma/client.ts";
import { extractDocuments } from "../cataloguing.ts";
import { type Database, type Library, transaction } from "../library.ts";
import { WRITE_BATCH } from "../records/write.ts";
import { examplesOf, MOST_EXAMPLES, tellingRecords } from "./examples.ts";
import { untilCommitted } from "./teach-later.ts";
import { addVersion } from "./templates.ts";

/** What a class last learned from, and what came of it. */
export interface Lesson {
  /** Of the verified values, so that the same ones are not learned from twice. That would undo a rollback. */
  digest: string;
  /** How many records left the review queue. */
  accepted: number;
  /** Another correction came meanwhile. Whoever made them is told of both lessons at once. */
  continues?: boolean;
  at: string;
}

export const lessonOf = ({ lastLesson }: Class): Lesson | null => lastLesson as Lesson | null;

/** Relearns a class's template if its verified values have changed, and brings its records up to the live one. */
export async function teachClass(library: Library, classId: string, signal: AbortSignal): Promise<void> {
  const { db } = library;
  await untilCommitted(db, classId);
  const found = await db.class.findFirst({ where: { id: classId, mergedIntoId: null } });
  if (!found) return;
  const digest = await digestOf(db, classId);
  if (digest !== "" && digest !== lessonOf(found)?.digest) await relearn(library, found);
  const earlier = lessonOf(found);
  const accepted = (earlier?.continues ? earlier.accepted : 0) + (await extractAgain(library, classId, signal));
  const waiting = await db.$executeRaw`
    SELECT 1 FROM pgboss.job WHERE name = 'teach' AND singleton_key = ${classId} AND state < 'active'`;
  await db.class.update({
    where: { id: classId },
    data: { lastLesson: { digest, accepted, continues: waiting > 0, at: new Date().toISOString() } satisfies Lesson },
  });
}

/** Of all the class's verified values, whichever are chosen as examples. Empty if it has none. */
async function digestOf(db: Database, classId: string): Promise<string> {
  const [{ digest }] = await db.$queryRaw<[{ digest: string | null }]>`
    SELECT sum(hashtextextended(concat(id, field, jsonb_path_query_array("values" -> field, '$[*].text')), 0))::text AS digest
    FROM "Record", unnest(verified) field WHERE "classId" = ${classId} AND "mergedIntoId" IS NULL`;
  return digest ?? "";
}

async function relearn(library: Library, { id: classId, name, templateId }: Class): Promise<void> {
  const { db, pool } = library;
  const live = templateId ? await db.template.findUnique({ where: { id: templateId } }) : null;
  const latest = await db.template.findFirst({ where: { classId }, orderBy: { version: "desc" } });
  const records = await tellingRecords(library, classId, live?.exampleIds);
  if (records.length === 0) return;
  const examples = await examplesOf(library, records);
  const { xml, problems } = await pool.run("learn", { examples: examples.slice(0, MOST_EXAMPLES), name });
  const exampleIds = records.slice(0, MOST_EXAMPLES).map(({ recordId }) => recordId);
  const same = [live, latest].find((version) => version?.xml === xml);
  // These records chose it too, so the evaluation must not count them in its favour.
  if (same?.learned) await db.template.update({ where: { id: same.id }, data: { exampleIds, problems } });
  if (same) return;

  const [score, liveScore] = await Promise.all([
    pool.run("score", { examples, template: xml }),
    pool.run("score", { examples, template: live?.xml }),
  ]);
  await transaction(library, async (tx) => {
    // A person may have saved a template while this one was learned.
    const isUnchanged =
      (await tx.db
        .$executeRaw`SELECT 1 FROM "Class" WHERE id = ${classId} AND "templateId" IS NOT DISTINCT FROM ${templateId} FOR NO KEY UPDATE`) >
      0;
    const goesLive = isUnchanged && (live?.learned ?? true) && score >= liveScore;
    await addVersion(tx, { classId, xml, learned: true, actor: "Recto", exampleIds, score, problems }, goesLive);
  });
}

/** Reads again the documents that were read with another template or in another class. Gives how many are now accepted. */
async function extractAgain(library: Library, classId: string, signal: AbortSignal): Promise<number> {
  const { db } = library;
  let changeSetId: string | undefined;
  for (let after = ""; ;) {
    signal.throwIfAborted();
    const batch = await db.$queryRaw<{ id: string }[]>`
      SELECT "Document".id FROM "Document" JOIN "Class" ON "Class".id = "Document"."classId"
      JOIN "Source" ON "documentId" = "Document".id AND kind = 'FILE' JOIN "Record" ON "Record".id = "recordId"
      WHERE "Class".id = ${classId} AND "Document".id > ${after}
        AND ("Document"."templateId" IS DISTINCT FROM "Class"."templateId" OR "Record"."classId" IS DISTINCT FROM "Class".id)
      ORDER BY 1 LIMIT ${WRITE_BATCH}`;
    if (batch.length === 0) break;
    changeSetId ??= (
      await db.changeSet.create({ data: { summary: "Read again with its class's template", actor: "Recto" } })
    ).id;
    await extractDocuments(
      library,
      batch.map(({ id }) => id),
      changeSetId,
    );
    after = batch.at(-1)!.id;
  }
  if (!changeSetId) return 0;
  // A reading that changed nothing would only clutter the history.
  await db.changeSet.deleteMany({ where: { id: changeSetId, changes: { none: {} } } });
  return db.change.count({ where: { changeSetId, after: { path: ["state"], equals: "ACCEPTED" } } });
}

/** For each class, whether its teaching is waiting or under way. */
export async function teachingAmong({ db }: Library, ids: readonly string[]): Promise<boolean[]> {
  const rows = await db.$queryRaw<
    { id: string }[]
  >`SELECT singleton_key AS id FROM pgboss.job WHERE name = 'teach' AND state < 'completed'`;
  return ids.map((id) => rows.some((row) => row.id === id));
}
