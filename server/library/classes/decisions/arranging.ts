import { countBy, maxBy } from "es-toolkit";
import { isNonEmpty, type NonEmpty } from "../../../../common/non-empty.ts";
import { keysOf } from "../../../../extraction/classes/keys.ts";
import { signatureOf } from "../../../../extraction/classes/signature.ts";
import { InputError } from "../../../../extraction/input-error.ts";
import type { Class } from "../../../generated/prisma/client.ts";
import { permit } from "../../access/permissions.ts";
import type { Caller } from "../../core/caller.ts";
import { checked, conflict, notFound, refuse, requiredText } from "../../core/input.ts";
import type { Database } from "../../core/library.ts";
import { layoutOf } from "../../documents/layouts.ts";
import { DatabaseIndex, lockStandingClass } from "../placing/database-index.ts";
import { unusedName } from "../placing/names.ts";
import { claiming, classStep, decide, decideOn, deciding, documentSteps } from "./decide.ts";
import { inherit } from "./inheritance.ts";
import { PLACED } from "./parts.ts";

const MOST_MOVED = 200;

const current = (db: Database, id: string): Promise<Class> => db.class.findUniqueOrThrow({ where: { id } });

/** For a summary: one by its name, more by their number. */
const called = (documents: NonEmpty<{ name: string }>): string =>
  documents.length === 1 ? documents[0].name : `${documents.length} documents`;

export async function renameClass(caller: Caller, id: string, text: string): Promise<Class> {
  permit(caller, "manage classes");
  const name = checked(requiredText("The class's name"), text);
  return deciding(caller, async (tx, turn) => {
    const found = await lockStandingClass(tx.db, id);
    if (name !== found.name && (await unusedName(tx.db, found.id, [name])) !== name)
      conflict(`Another class is called “${name}”. Choose another name, or merge the two.`);
    const summary = `Renamed the class “${found.name}” to “${name}”`;
    await decideOn(tx, caller, found, summary, claiming({ name: { name, named: true } }, turn));
    return current(tx.db, found.id);
  });
}

/** The kept class gets the other's documents. The other's id redirects. */
export async function mergeClasses(caller: Caller, keepId: string, otherId: string): Promise<Class> {
  permit(caller, "manage classes");
  return deciding(caller, async (tx, turn) => {
    const kept = await lockStandingClass(tx.db, keepId);
    const other = await lockStandingClass(tx.db, otherId);
    if (kept.id === other.id) refuse("A class cannot be merged with itself.");
    const members = await tx.db.document.findMany({ where: { classId: other.id }, select: PLACED });
    const entry = { summary: `Merged the class “${other.name}” into “${kept.name}”`, classId: kept.id };
    await decide(tx, caller, entry, {
      classes: [classStep(other, claiming({ mergedIntoId: kept.id }, turn))],
      documents: documentSteps(members, claiming({ classId: kept.id }, turn)),
    });
    return current(tx.db, kept.id);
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
  const where = { id: { in: ids }, titlePage: { not: null } };
  const read = await library.db.document.findMany({ where });
  if (read.length === 0 || read.length < new Set(ids).size) notFound("document");
  const signed = await Promise.all(
    read.map(async (document) => ({ id: document.id, signature: signatureOf(await layoutOf(library, document)) })),
  );
  return deciding(caller, async (tx, turn) => {
    const index = new DatabaseIndex(tx);
    const documents = await tx.db.document.findMany({ where, orderBy: { id: "asc" } });
    if (!isNonEmpty(documents) || documents.length < read.length) notFound("document");
    const target =
      to === "none" ? null : await lockStandingClass(tx.db, to === "new" ? await index.found() : to.classId);
    const classId = target?.id ?? null;
    for (const { id, signature } of signed) await index.add({ id, classId, signature }, keysOf(signature));
    const origin = await mainClassOf(tx.db, documents);
    const classes =
      to === "new" && origin && target ? await inherit(tx, { from: origin, to: target, documentIds: ids }, turn) : [];
    const summary = summaryOfMove(called(documents), origin, to === "new" ? to : target);
    const steps = documentSteps(documents, claiming({ classId, pinned: true }, turn));
    await decide(tx, caller, { summary, classId: classId ?? origin?.id ?? null }, { classes, documents: steps });
    if (!classId) return null;
    await index.rename(classId);
    return current(tx.db, classId);
  });
}

/** The class that most of some documents are in, if any is in one. */
async function mainClassOf(db: Database, documents: { classId: string | null }[]): Promise<Class | null> {
  const classIds = documents.flatMap(({ classId }) => classId ?? []);
  const counts = countBy(classIds, (id) => id);
  const commonest = maxBy(classIds, (id) => counts[id] ?? 0);
  return commonest ? lockStandingClass(db, commonest) : null;
}

function summaryOfMove(what: string, origin: Class | null, to: Class | "new" | null): string {
  if (to === "new") return origin ? `Split ${what} off the class “${origin.name}”` : `Made a new class of ${what}`;
  if (to) return `Moved ${what} to the class “${to.name}”`;
  return origin ? `Took ${what} out of the class “${origin.name}”` : `Kept ${what} out of every class`;
}

/**
 * Says which page is the title page: of one document, which is then classified anew, or of all in a class that have
 * such a page. These stay in their class, which is still known by the page that was mistaken, as new members will be.
 */
export async function setTitlePage(
  caller: Caller,
  of: { documentId?: string; classId?: string },
  page: number,
): Promise<number> {
  permit(caller, "manage classes");
  if (!of.documentId === !of.classId) refuse("Give either a document or a class.");
  return deciding(caller, async (tx, turn) => {
    const whole = of.classId ? await lockStandingClass(tx.db, of.classId) : undefined;
    const documents = await tx.db.document.findMany({
      where: { ...(whole ? { classId: whole.id } : { id: of.documentId }), pageCount: { gte: page } },
      select: { ...PLACED, name: true },
    });
    if (page < 1 || !isNonEmpty(documents)) notFound("page");
    const summary = `Made page ${page} the title page of ${whole ? `the class “${whole.name}”` : called(documents)}`;
    const classes = whole ? [classStep(whole, claiming({ titlePage: page }, turn))] : [];
    const steps = documentSteps(documents, claiming({ chosenPage: page }, turn));
    await decide(tx, caller, { summary, classId: documents[0].classId }, { classes, documents: steps });
    return documents.length;
  });
}
