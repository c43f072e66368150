import { uniq } from "es-toolkit";
import type { Class } from "../../../generated/prisma/client.ts";
import { idsOf } from "../../core/ids.ts";
import type { Transaction } from "../../core/library.ts";
import { addVersion, findVersion, latestLearned } from "../templates/versions.ts";
import { claiming, classStep, type Step } from "./decide.ts";
import { chosenVersionOf, type ClassParts, columnsOfVersion } from "./parts.ts";

interface Split {
  from: Class;
  /** Just founded. */
  to: Class;
  documentIds: string[];
}

/**
 * Gives a class that is split off all that the other has: its template, its title page, its constants and its examples. Each half
 * goes on learning from the examples that are now in the other. Gives the steps by which an undo joins them again.
 */
export async function inherit(
  tx: Transaction,
  { from, to, documentIds }: Split,
  turn: number,
): Promise<Step<ClassParts>[]> {
  const { db } = tx;
  const chosen = await findVersion(db, chosenVersionOf(from));
  const learned = chosen?.learned ? chosen : await latestLearned(db, from.id);
  const exampleIds = uniq([...(learned?.exampleIds ?? []), ...from.borrowedIds]);
  const leaving = await db.record.findMany({
    where: { id: { in: exampleIds }, sources: { some: { kind: "FILE", documentId: { in: documentIds } } } },
    select: { id: true },
  });
  const leavingIds = idsOf(leaving);
  const copy = chosen && (await addVersion(tx, { ...chosen, classId: to.id, objections: [] }));
  await db.class.update({
    where: { id: to.id },
    data: {
      ...columnsOfVersion(copy?.id ?? null, from.templateOff),
      templateOff: from.templateOff,
      titlePage: from.titlePage,
      constants: from.constants ?? {},
      constantHomes: from.constantHomes ?? {},
      sealed: from.sealed,
      borrowedIds: exampleIds.filter((id) => !leavingIds.includes(id)),
    },
  });
  // A split is a merge in reverse.
  const parting = classStep({ ...to, mergedIntoId: from.id }, claiming({ mergedIntoId: null }, turn));
  if (leavingIds.length === 0) return [parting];
  return [parting, classStep(from, claiming({ borrowedIds: uniq([...from.borrowedIds, ...leavingIds]) }, turn))];
}
