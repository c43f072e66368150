import { chunk } from "es-toolkit";
import { MAY_BE_CONSTANT, NOT_PRINTED } from "../../../extraction/templates/learning/constants.ts";
import { houseForm } from "../../../extraction/values/house-form.ts";
import { tidy } from "../../../extraction/values/text.ts";
import { takeLock } from "../../database/locks.ts";
import type { ChangeSet, Class } from "../../generated/prisma/client.ts";
import { constantHomesOf, homesForConstant, permitWholeClass } from "../access/classes.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { idsOf } from "../core/ids.ts";
import { checked, conflict, optionalText, refuse } from "../core/input.ts";
import type { Database } from "../core/library.ts";
import { ownFields } from "../fields/own-fields.ts";
import { queueBulkChange } from "../records/bulk/bulk.ts";
import { checkPreviewed, type OperationPreview, Rehearsal } from "../records/bulk/rehearsal.ts";
import { type Constants, constantsOf, draftOf, type Turns } from "../records/model/draft.ts";
import { fieldChange } from "../records/model/field-change.ts";
import { withFieldsResolved } from "../records/model/resolve.ts";
import { readRows } from "../records/store/rows.ts";
import { inTurn } from "../records/store/turns.ts";
import { WRITE_BATCH } from "../records/store/write.ts";
import { getClass } from "./classes.ts";
import { lockClasses } from "./placing/database-index.ts";

// A constant belongs to the class, and not to its template. So setting one reads nothing again, changes no other field,
// and holds whichever template is live.

const LONGEST_CONSTANT = 2000;

export interface Constant {
  classId: string;
  field: string;
  /** None clears it. */
  value?: string;
}

/** What its change set keeps for an undo. */
interface ConstantDetails {
  constant: Constant;
  earlier?: string;
  /** Those of the class's last decision on this constant. Earlier releases kept none. */
  turns?: { before: number; after: number };
}

const partOfConstant = (field: string): string => `constant ${field}`;

const lastTurnOf = ({ turns }: Class, field: string): number => (turns as Turns)[partOfConstant(field)] ?? 0;

async function checkedConstant(caller: Caller, { classId, field, value = "" }: Constant): Promise<Constant> {
  permit(caller, "edit records");
  const known = MAY_BE_CONSTANT.find((name) => name === field);
  if (!known) refuse(`"${field}" cannot be a constant. These can: ${MAY_BE_CONSTANT.join(", ")}.`);
  const text = tidy(checked(optionalText("The constant", LONGEST_CONSTANT), value));
  const inHouseForm = (NOT_PRINTED.has(known) && houseForm(field, text)) || text;
  const { id } = await getClass(caller, classId);
  await permitWholeClass(caller, id);
  return { classId: id, field, value: inHouseForm || undefined };
}

function withConstant(constants: Constants, { field, value }: Constant): Constants {
  const { [field]: _replaced, ...others } = constants;
  return value ? { ...others, [field]: value } : others;
}

async function recordsOf(db: Database, classId: string): Promise<string[]> {
  const records = await db.record.findMany({
    where: {
      mergedIntoId: null,
      collection: { deleted: false },
      sources: { some: { kind: "FILE", document: { classId } } },
    },
    select: { id: true },
    orderBy: { id: "asc" },
  });
  return idsOf(records);
}

async function rehearse(db: Database, constant: Constant): Promise<OperationPreview> {
  const { classId, field } = constant;
  const rehearsal = new Rehearsal(await ownFields(db));
  for (const batch of chunk(await recordsOf(db, classId), WRITE_BATCH)) {
    const records = await db.record.findMany({ where: { id: { in: batch } } });
    for (const row of await readRows(db, batch)) {
      const sources = row.sources.map((source) =>
        source.constants && source.document?.classId === classId
          ? { ...source, constants: withConstant(source.constants, constant) }
          : source,
      );
      const after = withFieldsResolved(draftOf(row), [field], { sources, collection: row.collection });
      const record = records.find(({ id }) => id === row.id);
      const change = fieldChange(draftOf(row), after, field);
      if (record && change) rehearsal.add(record, after, [change], row.collection);
    }
  }
  return rehearsal.preview;
}

export async function previewConstant(caller: Caller, given: Constant): Promise<OperationPreview> {
  return rehearse(caller.library.db, await checkedConstant(caller, given));
}

/** Gives a value to all of a class, now and later, or takes it away. With the `digest` of a preview, only as that showed. */
export async function setConstant(caller: Caller, given: Constant, digest?: string): Promise<ChangeSet> {
  const constant = await checkedConstant(caller, given);
  if (digest !== undefined) checkPreviewed(await rehearse(caller.library.db, constant), digest);
  const { field, value } = constant;
  return change(caller, constant, ({ name }, present) => {
    if (present === value)
      conflict(value ? `That is this class's ${field} already.` : `This class has no constant ${field}.`);
    return value
      ? `Set the ${field} of the class “${name}” to “${value}”`
      : `Cleared the ${field} of the class “${name}”`;
  });
}

export const isOfConstant = ({ details }: ChangeSet): boolean => Object.hasOwn(Object(details), "constant");

export async function undoConstant(caller: Caller, changeSet: ChangeSet, summary: string): Promise<ChangeSet> {
  const { constant, earlier, turns = { before: 0, after: 0 } } = changeSet.details as unknown as ConstantDetails;
  const { classId, field, value } = constant;
  await permitWholeClass(caller, classId);
  function summarise(found: Class, present: string | undefined): string {
    if (found.mergedIntoId) conflict("Its class has been merged into another. Undo that first.");
    // The value alone would not show that someone has since decided on the same again.
    if (present !== value || lastTurnOf(found, field) !== turns.after)
      conflict(`The class's ${field} has been changed since, or this is undone already.`);
    return summary;
  }
  return change(caller, { ...constant, value: earlier }, summarise, turns.before);
}

/** `summarise` sees the class while it is locked, and may refuse. An undo gives the constant its `earlierTurn` back. */
function change(
  caller: Caller,
  constant: Constant,
  summarise: (found: Class, present: string | undefined) => string,
  earlierTurn?: number,
): Promise<ChangeSet> {
  const { classId, field } = constant;
  return inTurn(caller.library, async (tx, turn) => {
    await lockClasses(tx.db);
    // A member whose first record is being written has not seen the constant. Once it is, it is among those below.
    await takeLock(tx.db, "readings");
    const found = await tx.db.class.findUniqueOrThrow({ where: { id: classId } });
    const earlier = constantsOf(found)[field];
    const summary = summarise(found, earlier);
    const homes = constant.value ? await homesForConstant(tx.db, classId) : undefined;
    const constantHomes = { ...constantHomesOf(found), [field]: homes };
    const turns = { before: lastTurnOf(found, field), after: earlierTurn ?? turn };
    await tx.db.class.update({
      where: { id: classId },
      data: {
        constants: withConstant(constantsOf(found), constant),
        constantHomes,
        curated: true,
        turns: { ...(found.turns as Turns), [partOfConstant(field)]: turns.after },
      },
    });
    const details = { constant: { ...constant }, earlier, turns } satisfies ConstantDetails;
    const data = { summary, turn, details, classId, actor: caller.name, userId: caller.userId };
    return queueBulkChange(tx, data, await recordsOf(tx.db, classId), { act: "resolve", field });
  });
}
