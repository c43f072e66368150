import { chunk } from "es-toolkit";
import { READER_VERSION } from "../../../../extraction/versions.ts";
import type { Class, Template } from "../../../generated/prisma/client.ts";
import { idsOf, ulid } from "../../core/ids.ts";
import { type Database, type Library, type Transaction, transaction } from "../../core/library.ts";
import { storeExtracted, WRITTEN_TOGETHER } from "../../intake/jobs/cataloguing.ts";
import { extractionOf } from "../../records/model/draft.ts";
import { chosenVersionOf, columnsOfVersion } from "../decisions/parts.ts";
import { lockClass } from "../placing/database-index.ts";
import { lessonOf } from "./lessons.ts";

// Learning again is not enough after an undo: a version that the correction taught would be the one to beat, and might
// stay. So the class first goes back to where it stood before the correction, and learns what remains from there.

/** Where a class stood before a lesson. */
type Earlier = { versionId: string | null; digest: string; learnedId: string | null };

/** Earlier releases did not note it. Their classes start again from no template. */
const earlierOf = ({ earlier }: Template): Earlier =>
  (earlier as Earlier | null) ?? { versionId: null, digest: "", learnedId: null };

const learnedAtOf = ({ learnedAt, createdAt }: Template): Date => learnedAt ?? createdAt;

/** Notes on a version that a lesson has made it or put it in use, and what its class was like `before`. */
export async function noteLesson({ db }: Transaction, id: string, before: Class): Promise<void> {
  const { digest = "", learnedId = null } = lessonOf(before) ?? {};
  const earlier: Earlier = { versionId: chosenVersionOf(before), digest, learnedId };
  await db.template.update({ where: { id }, data: { learnedAt: new Date(), earlier } });
}

/** Retracts what a class has learned since a correction that was undone. Only its own job may, so no lesson is under way. */
export async function unlearn(library: Library, classId: string): Promise<void> {
  const { db } = library;
  const found = await db.class.findFirst({ where: { id: classId, mergedIntoId: null } });
  if (!found) return;
  // Undoing a class decision can bring a retracted version back into use.
  const isAmiss = found.unlearnSince || (await retractedVersion(db, chosenVersionOf(found)));
  const left = isAmiss && (await transaction(library, (tx) => goBack(tx, classId)));
  if (left) await restoreOlderReadings(library, classId, learnedAtOf(left));
}

const retractedVersion = async (db: Database, id: string | null): Promise<Template | null> =>
  id ? db.template.findFirst({ where: { id, retracted: true } }) : null;

/** Gives the earliest version that it took out of use. */
async function goBack({ db }: Transaction, classId: string): Promise<Template | undefined> {
  const found = await lockClass(db, classId);
  const standing = await db.template.findMany({ where: { classId, learned: true, retracted: false } });
  const tainted = standing
    .filter((one) => found.unlearnSince && learnedAtOf(one) >= found.unlearnSince)
    .toSorted((a, b) => Number(learnedAtOf(a)) - Number(learnedAtOf(b)));
  await db.template.updateMany({ where: { id: { in: idsOf(tainted) } }, data: { retracted: true } });

  const left: Template[] = [];
  let versionId = chosenVersionOf(found);
  let version = await retractedVersion(db, versionId);
  while (version) {
    const earlierId = earlierOf(version).versionId;
    left.push(version);
    versionId = left.some(({ id }) => id === earlierId) ? null : earlierId;
    version = await retractedVersion(db, versionId);
  }
  const lesson = lessonOf(found);
  const { digest = "", learnedId = null } = tainted[0] ? earlierOf(tainted[0]) : left.length > 0 ? {} : (lesson ?? {});
  await db.class.update({
    where: { id: classId },
    data: {
      ...columnsOfVersion(versionId, found.templateOff),
      unlearnSince: null,
      lastLesson: lesson ? { ...lesson, digest, learnedId, continues: false } : undefined,
    },
  });
  return left.at(-1);
}

/** A lesson replaces what an older reader read, and reading again cannot give that back. It was kept. */
async function restoreOlderReadings(library: Library, classId: string, since: Date): Promise<void> {
  const { db } = library;
  const { name, templateId } = await db.class.findUniqueOrThrow({ where: { id: classId } });
  const keys = await db.$queryRaw<{ changeSetId: string; sourceId: string }[]>`
    SELECT DISTINCT ON ("documentId") "changeSetId", "sourceId" FROM "ReplacedReading" kept
    JOIN "ChangeSet" lesson ON lesson.id = "changeSetId" JOIN "Source" ON "Source".id = "sourceId"
    JOIN "Document" ON "Document".id = "documentId" AND "Document"."classId" = lesson."classId"
    WHERE lesson."classId" = ${classId} AND lesson."createdAt" >= ${since} AND kept."readerVersion" < ${READER_VERSION}
      AND NOT EXISTS (
        SELECT FROM "ReplacedReading" later JOIN "ChangeSet" other ON other.id = later."changeSetId"
        WHERE later."sourceId" = kept."sourceId" AND other."createdAt" > lesson."createdAt" AND other."classId" IS NULL
      )
    ORDER BY "documentId", lesson."createdAt"`;
  const changeSet = { id: ulid(), summary: `Gave the class “${name}” its earlier readings back`, actor: "Recto" };
  for (const batch of chunk(keys, WRITTEN_TOGETHER)) {
    const rows = await db.replacedReading.findMany({
      where: { OR: batch },
      include: { source: { select: { recordId: true, document: true } } },
    });
    const readings = rows.flatMap(({ source: { document, recordId }, readerVersion, ...kept }) => {
      if (!document || readerVersion === null) return [];
      const extraction = { ...extractionOf(kept), version: readerVersion };
      return { document, home: { recordId }, extraction, templateId: templateId ?? undefined };
    });
    await transaction(library, (tx) => storeExtracted(tx, changeSet, readings));
  }
}
