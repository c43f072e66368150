import { isDeepStrictEqual } from "node:util";
import { chunk, sumBy } from "es-toolkit";
import { mapNonEmpty, type NonEmpty } from "../../../../common/non-empty.ts";
import { groupBy } from "../../../../extraction/lists.ts";
import type { ChangeSet, Class, Prisma } from "../../../generated/prisma/client.ts";
import { visibleChangeSets } from "../../access/changes.ts";
import { permit } from "../../access/permissions.ts";
import type { Caller } from "../../core/caller.ts";
import type { Transaction } from "../../core/library.ts";
import type { Turns } from "../../records/model/draft.ts";
import { transactionWithTurn } from "../../records/store/turns.ts";
import { learnAfresh, teachLater } from "../learning/teach-later.ts";
import { lockClasses } from "../placing/database-index.ts";
import { unusedName } from "../placing/names.ts";
import {
  type ClassParts,
  columnsOfClass,
  columnsOfDocument,
  type DocumentParts,
  partsOfClass,
  partsOfDocument,
  type PlacedDocument,
} from "./parts.ts";

/** Prisma passes each id as a parameter of its own, and a statement can have only so many. */
export const MOST_IDS = 5000;

/** Some parts, each with the turn of the last decision on it. */
export interface Side<Parts> {
  parts: Partial<Parts>;
  turns: Turns;
}

/** What a decision did to one class, or to several documents alike. */
export interface Step<Parts> {
  ids: NonEmpty<string>;
  before: Side<Parts>;
  after: Side<Parts>;
}

/** What the change set of a class decision keeps. An undo is a decision too, and so can be undone in its turn. */
export interface ClassDecision {
  classes: Step<ClassParts>[];
  documents: Step<DocumentParts>[];
  /** The parts of a class that an undo left alone. */
  skipped?: (keyof ClassParts)[];
}

export const decisionOf = ({ kind, details }: ChangeSet): ClassDecision | null =>
  kind === "CLASS" ? (details as unknown as ClassDecision) : null;

export const documentsIn = ({ documents }: ClassDecision): number => sumBy(documents, ({ ids }) => ids.length);

/** Runs a decision in its turn, while no document is being classified. */
export function deciding<Result>(
  { library }: Caller,
  work: (tx: Transaction, turn: number) => Promise<Result>,
): Promise<Result> {
  return transactionWithTurn(library, async (tx, turn) => {
    await lockClasses(tx.db);
    return work(tx, turn);
  });
}

/** These parts, as decided in one turn. */
export function claiming<Parts>(parts: Partial<Parts>, turn: number): Side<Parts> {
  return { parts, turns: Object.fromEntries(Object.keys(parts).map((name) => [name, turn])) };
}

/** The named parts of a side. */
export function only<Parts>(names: string[], { parts, turns }: Side<Parts>): Side<Parts> {
  return {
    parts: Object.fromEntries(names.map((name) => [name, parts[name as keyof Parts]])) as Partial<Parts>,
    turns: Object.fromEntries(names.map((name) => [name, turns[name] ?? 0])),
  };
}

export function classStep(found: Class, after: Side<ClassParts>): Step<ClassParts> {
  const now = { parts: partsOfClass(found), turns: found.turns as Turns };
  return { ids: [found.id], before: only(Object.keys(after.parts), now), after };
}

export function documentSteps(documents: PlacedDocument[], after: Side<DocumentParts>): Step<DocumentParts>[] {
  const beforeOf = (document: PlacedDocument): Side<DocumentParts> =>
    only(Object.keys(after.parts), { parts: partsOfDocument(document), turns: document.turns as Turns });
  const alike = groupBy(documents, (document) => JSON.stringify(beforeOf(document)));
  return [...alike.values()].map((group) => ({
    ids: mapNonEmpty(group, ({ id }) => id),
    before: beforeOf(group[0]),
    after,
  }));
}

/** Carries out a decision and enters it in history, unless everything is as it asks already. */
export async function decide(
  tx: Transaction,
  caller: Caller,
  entry: Pick<ChangeSet, "summary" | "classId">,
  decision: ClassDecision,
): Promise<void> {
  const steps = [...decision.classes, ...decision.documents];
  if (steps.some(({ before, after }) => !isDeepStrictEqual(before.parts, after.parts)))
    await carryOut(tx, caller, entry, decision);
}

/** The same for a decision on one class that moves no document. */
export function decideOn(
  tx: Transaction,
  caller: Caller,
  found: Class,
  summary: string,
  after: Side<ClassParts>,
): Promise<void> {
  return decide(tx, caller, { summary, classId: found.id }, { classes: [classStep(found, after)], documents: [] });
}

export async function carryOut(
  tx: Transaction,
  caller: Caller,
  entry: Pick<ChangeSet, "summary" | "classId"> & { skipped?: number },
  decision: ClassDecision,
): Promise<ChangeSet> {
  const isOfWholeClass = decision.classes.some(({ after }) => "titlePage" in after.parts);
  for (const step of decision.documents) await changeDocuments(tx, step, { pin: isOfWholeClass });
  for (const step of decision.classes) await changeClass(tx, step);
  const details = decision as unknown as Prisma.InputJsonValue;
  return tx.db.changeSet.create({
    data: { ...entry, kind: "CLASS", actor: caller.name, userId: caller.userId, details },
  });
}

async function changeClass(tx: Transaction, { ids: [id], after: { parts, turns } }: Step<ClassParts>): Promise<void> {
  const found = await tx.db.class.findUniqueOrThrow({ where: { id } });
  const columns = columnsOfClass({ ...partsOfClass(found), ...parts });
  // An undo can bring back a name that another class has taken since.
  if (parts.name || parts.mergedIntoId === null)
    columns.name = await unusedName(tx.db, found.id, [parts.name?.name ?? found.name]);
  await tx.db.class.update({
    where: { id },
    data: { ...columns, turns: { ...(found.turns as Turns), ...turns }, curated: true },
  });
  if (Object.keys(parts).some((name) => name !== "name")) await teachLater(tx, [found.id]);
}

/** With `pin`, they stay in their class when they are read from another page. */
async function changeDocuments(tx: Transaction, step: Step<DocumentParts>, { pin }: { pin: boolean }): Promise<void> {
  const { db } = tx;
  const { parts, turns } = step.after;
  const data = { ...columnsOfDocument(parts), ...(pin && { pinned: true }) };
  for (const ids of chunk(step.ids, MOST_IDS)) await db.document.updateMany({ where: { id: { in: ids } }, data });
  const rows = await db.$queryRaw<{ classId: string | null }[]>`
    WITH changed AS (
      UPDATE "Document" SET turns = turns || ${JSON.stringify(turns)}::jsonb WHERE id = ANY(${step.ids}) RETURNING "classId"
    ) SELECT DISTINCT "classId" FROM changed`;
  const classIds = [...rows, step.before.parts].flatMap(({ classId }) => classId ?? []);
  const jobs = step.ids.map((documentId) => ({ documentId }));
  if ("chosenPage" in parts) {
    await tx.enqueue("read", jobs);
    await learnAfresh(tx, classIds);
    return;
  }
  await db.class.updateMany({ where: { id: { in: classIds } }, data: { curated: true } });
  // A class's own job reads its new members.
  await teachLater(tx, classIds);
  if (parts.classId === null) await tx.enqueue("extract", jobs);
}

/** The latest decision on a class, or undoing of one. */
export function lastDecisionOn(caller: Caller, classId: string): Promise<ChangeSet | null> {
  permit(caller, "read the catalogue's workings");
  return caller.library.db.changeSet.findFirst({
    where: { classId, kind: "CLASS", AND: visibleChangeSets(caller) },
    orderBy: { id: "desc" },
  });
}
