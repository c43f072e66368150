import pMap from "p-map";
import type { Layout } from "../../../../extraction/layout/model.ts";
import type { Example } from "../../../../extraction/templates/learning/examples/example.ts";
import { MOST_MEMBERS } from "../../../../extraction/templates/learning/examples/telling-members.ts";
import type { Class, Template } from "../../../generated/prisma/client.ts";
import { UNDELETED_DOCUMENT } from "../../access/visibility.ts";
import { type Database, type Library, transaction } from "../../core/library.ts";
import { layoutOf, type Readable } from "../../documents/layouts.ts";
import { chosenVersionOf, columnsOfVersion } from "../decisions/parts.ts";
import { lockClass } from "../placing/database-index.ts";
import { asUsed } from "../templates/live-templates.ts";
import {
  addVersion,
  columnsOfFindings,
  findVersion,
  latestLearned,
  objectionsOf,
  rulesDigestOf,
  type VersionFindings,
} from "../templates/versions.ts";
import { borrowedRecords, examplesOf, MOST_EXAMPLES, taughtIn, tellingRecords, type Verified } from "./examples.ts";
import { noteLesson } from "./unlearning.ts";

type LearnedVersion = VersionFindings & { xml: string };

/**
 * Learns a version of a class's template, and puts it in use unless something speaks against it. Gives its id, or
 * null if there is nothing to learn from. `afresh` also reconsiders a version that a person went back from.
 */
export async function relearn(library: Library, found: Class, { afresh }: { afresh: boolean }): Promise<string | null> {
  const { db } = library;
  const classId = found.id;
  const chosen = await findVersion(db, chosenVersionOf(found));
  const candidate = await bestCandidate(library, found, chosen);
  if (!candidate) return null;
  const latest = await latestLearned(db, classId);
  const same = [chosen, latest].find((version) => version?.xml === candidate.xml);
  if (same && !same.learned) return same.id;
  const wasTurnedDown = !afresh && chosen && (await wentBackFrom(db, chosen, candidate));
  return transaction(library, async (tx) => {
    const now = await lockClass(tx.db, classId);
    // These records chose it too, so the evaluation must not count them in its favour.
    const { id } = same
      ? await tx.db.template.update({ where: { id: same.id }, data: columnsOfFindings(candidate) })
      : await addVersion(tx, { ...candidate, classId, learned: true, actor: "Recto" });
    // A person may have chosen a version while this one was learned.
    const mayReplace = chosenVersionOf(now) === chosenVersionOf(found) && (chosen?.learned ?? true) && !wasTurnedDown;
    const goesLive = mayReplace && candidate.objections.length === 0;
    if (!same || (goesLive && id !== chosen?.id)) await noteLesson(tx, id, found);
    if (goesLive) await tx.db.class.update({ where: { id: classId }, data: columnsOfVersion(id, now.templateOff) });
    return id;
  });
}

/** Whether a person chose a version over a later one with the same rules as this. A better record does not overrule that. */
async function wentBackFrom(db: Database, chosen: Template, candidate: LearnedVersion): Promise<boolean> {
  const rules = rulesDigestOf(candidate);
  if (rules === rulesDigestOf(chosen)) return false;
  const later = await db.template.findMany({
    where: { classId: chosen.classId, learned: true, retracted: false, version: { gt: chosen.version } },
  });
  return later.some((version) => objectionsOf(version).length === 0 && rulesDigestOf(version) === rules);
}

/** The examples that a split left in another class teach too. Where they disagree with its own, its own do. */
async function bestCandidate(
  library: Library,
  found: Class,
  chosen: Template | null,
): Promise<LearnedVersion | undefined> {
  const own = await tellingRecords(library, found.id, chosen?.exampleIds);
  const borrowed = (await borrowedRecords(library, found)).slice(0, Math.max(0, MOST_EXAMPLES - own.length));
  if (own.length + borrowed.length === 0) return undefined;
  const [ownExamples, members] = await Promise.all([examplesOf(library, own), membersOf(library, found.id)]);

  async function learnWith(others: Verified[]): Promise<LearnedVersion> {
    const records = [...own, ...others];
    const examples: Example[] = [...ownExamples, ...(await examplesOf(library, others))];
    const { xml, problems, score, objections } = await library.pool.run("learnAndTry", {
      examples,
      learnedFrom: MOST_EXAMPLES,
      members,
      name: found.name,
      rival: chosen ? asUsed(chosen) : undefined,
    });
    return {
      xml,
      problems,
      score,
      exampleIds: records.slice(0, MOST_EXAMPLES).map(({ recordId }) => recordId),
      objections: objections.map(({ example, ...objection }) => {
        const { recordId, document } = records[example]!;
        return { ...objection, recordId, file: document.name };
      }),
    };
  }

  const withAll = await learnWith(borrowed);
  if (own.length === 0 || borrowed.length === 0 || withAll.problems.length + withAll.objections.length === 0)
    return withAll;
  return learnWith(borrowed.flatMap((record) => withoutFieldsOf(own, record)));
}

/** Gives nothing if no field is left. */
function withoutFieldsOf(own: Verified[], record: Verified): Verified[] {
  const left = Object.entries(record.verified).filter(([field]) => !own.some(({ verified }) => verified[field]));
  return left.length > 0 ? [{ ...record, verified: Object.fromEntries(left) }] : [];
}

/** Members that teach nothing. The order of their hashes is as good as random, and the same each time. */
async function membersOf(library: Library, classId: string): Promise<Layout[]> {
  const documents = await library.db.$queryRaw<Readable[]>`
    SELECT sha256, name, "mediaType", "laidOut", "titlePage", "titlePageChosen" FROM "Document"
    WHERE "classId" = ${classId} AND ${UNDELETED_DOCUMENT} AND (
      SELECT bool_and("recordId" NOT IN (SELECT id FROM (${taughtIn(classId)}) taught)) FROM "Source"
      WHERE "documentId" = "Document".id AND kind = 'FILE')
    ORDER BY sha256 LIMIT ${MOST_MEMBERS}`;
  return pMap(documents, (document) => layoutOf(library, document), { concurrency: 8 });
}
