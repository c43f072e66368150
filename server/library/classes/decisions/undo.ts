import { chunk } from "es-toolkit";
import type { ChangeSet, Class } from "../../../generated/prisma/client.ts";
import { permit } from "../../access/permissions.ts";
import type { Caller } from "../../core/caller.ts";
import { conflict, notFound } from "../../core/input.ts";
import type { Database } from "../../core/library.ts";
import type { Turns } from "../../records/model/draft.ts";
import { learnAfresh } from "../learning/teach-later.ts";
import { lockClass } from "../placing/database-index.ts";
import {
  carryOut,
  claiming,
  type ClassDecision,
  classStep,
  deciding,
  decisionOf,
  documentsIn,
  documentSteps,
  MOST_IDS,
  only,
  type Side,
  type Step,
} from "./decide.ts";
import { chosenVersionOf, type ClassParts, type DocumentParts, PLACED, type PlacedDocument } from "./parts.ts";

/** Takes back what nobody has decided again since. Each part gets its earlier turn, so the decision before can follow. */
export function undoDecision(caller: Caller, changeSet: ChangeSet, summary: string): Promise<ChangeSet> {
  permit(caller, "manage classes");
  const done = decisionOf(changeSet) ?? notFound("decision on a class");
  return deciding(caller, async (tx, turn) => {
    const { db } = tx;
    const undo: Required<ClassDecision> = { classes: [], documents: [], skipped: [] };
    for (const step of done.documents)
      undo.documents.push(...documentSteps(await untouchedDocuments(db, step, done), step.before));
    const skipped = documentsIn(done) - documentsIn(undo);
    const isFutile = skipped > 0 && undo.documents.length === 0;
    for (const step of done.classes) {
      const found = await lockClass(db, step.ids[0]);
      const decided = Object.keys(step.after.parts) as (keyof ClassParts)[];
      let names = decided.filter((name) => isUntouched(found, name, step.after));
      if (isFutile || (await keepsPlacedDocuments(db, step, undo)))
        names = names.filter((name) => name === "titlePage");
      undo.skipped.push(...decided.filter((name) => !names.includes(name)));
      if (names.length === 0) continue;
      const back = only(names, step.before);
      undo.classes.push(classStep(found, back));
      undo.documents.push(...(await stepsOfNewcomers(db, found, back, done, turn)));
      // What it learned meanwhile was kept out of use by the version that now goes.
      if (names.includes("version") && (await hasLearnedSince(db, found.id, changeSet)))
        await learnAfresh(tx, [found.id]);
    }
    if (undo.classes.length + undo.documents.length === 0)
      conflict(
        "That has been undone already, or its class has been changed again since, so there is nothing to undo. Undo the later change first.",
      );
    return carryOut(tx, caller, { summary, classId: changeSet.classId, skipped }, undo);
  });
}

function isUntouched(found: Class, name: keyof ClassParts, { parts, turns }: Side<ClassParts>): boolean {
  if (found.mergedIntoId !== (parts.mergedIntoId ?? null)) return false;
  // A correction takes no turn here, and yet may have put a newer version in use.
  if (name === "version" && chosenVersionOf(found) !== parts.version) return false;
  return ((found.turns as Turns)[name] ?? 0) === turns[name];
}

async function untouchedDocuments(
  db: Database,
  { ids, before, after }: Step<DocumentParts>,
  done: ClassDecision,
): Promise<PlacedDocument[]> {
  const home = before.parts.classId;
  const comesBack = done.classes.some((step) => step.ids[0] === home && step.after.parts.mergedIntoId);
  if (home && !comesBack && (await db.class.count({ where: { id: home, mergedIntoId: null } })) === 0) return [];
  const documents: PlacedDocument[] = [];
  for (const some of chunk(ids, MOST_IDS))
    documents.push(
      ...(await db.document.findMany({ where: { id: { in: some }, classId: after.parts.classId }, select: PLACED })),
    );
  return documents.filter(({ turns }) =>
    Object.entries(after.turns).every(([name, turn]) => ((turns as Turns)[name] ?? 0) === turn),
  );
}

/** Undoing a split dissolves the new class, but not if a person has put other documents in it since. */
async function keepsPlacedDocuments(
  db: Database,
  { ids: [id], before }: Step<ClassParts>,
  undo: ClassDecision,
): Promise<boolean> {
  if (!before.parts.mergedIntoId) return false;
  const leaving = new Set(undo.documents.flatMap(({ ids }) => ids));
  const placed = await db.document.findMany({
    where: { classId: id, turns: { path: ["classId"], gt: 0 } },
    select: { id: true },
  });
  return placed.some((document) => !leaving.has(document.id));
}

/** Documents that came into a class by themselves since the decision go where it goes, and lose the page that it loses. */
async function stepsOfNewcomers(
  db: Database,
  { id: classId, turns }: Class,
  back: Side<ClassParts>,
  done: ClassDecision,
  turn: number,
): Promise<Step<DocumentParts>[]> {
  const { mergedIntoId, titlePage } = back.parts;
  if (!mergedIntoId && titlePage === undefined) return [];
  const named = new Set(done.documents.flatMap(({ ids }) => ids));
  const members = await db.document.findMany({ where: { classId }, select: { ...PLACED, pageCount: true } });
  const newcomers = members.filter(({ id }) => !named.has(id));
  if (mergedIntoId) return documentSteps(newcomers, claiming({ classId: mergedIntoId }, turn));
  const turned = newcomers.filter((one) => (one.turns as Turns).chosenPage === (turns as Turns).titlePage);
  return turned.flatMap((one) => {
    const chosenPage = titlePage && one.pageCount && titlePage <= one.pageCount ? titlePage : null;
    return documentSteps([one], claiming({ chosenPage }, back.turns.titlePage!));
  });
}

async function hasLearnedSince(db: Database, classId: string, { createdAt }: ChangeSet): Promise<boolean> {
  return (await db.template.count({ where: { classId, learned: true, createdAt: { gt: createdAt } } })) > 0;
}
