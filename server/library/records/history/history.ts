import { type Qualifiers, qualifiersOf } from "../../../../extraction/values/qualifiers.ts";
import type { Change, ChangeSet, Record as RecordRow } from "../../../generated/prisma/client.ts";
import { visibleChangeSets, withoutShutPast } from "../../access/changes.ts";
import { permit } from "../../access/permissions.ts";
import { shutTo } from "../../access/rules.ts";
import { visibleRecords } from "../../access/visibility.ts";
import type { Caller } from "../../core/caller.ts";
import { keyset, type Paging, type Stretch } from "../../core/paging.ts";
import { fileChangesOf } from "../../files/history.ts";
import { differenceOf, type Parts } from "../model/difference.ts";
import { SETTINGS } from "../model/draft.ts";
import type { FieldChange } from "../model/field-change.ts";

const LONGEST_HISTORY = 100;

/** A record's changes, newest first. */
export async function historyOf(caller: Caller, recordId: string): Promise<(Change & { changeSet: ChangeSet })[]> {
  permit(caller, "read the catalogue's workings");
  const changes = await caller.library.db.change.findMany({
    where: { recordId },
    include: { changeSet: true },
    orderBy: { version: "desc" },
    take: LONGEST_HISTORY,
  });
  return withoutShutPast(caller, changes);
}

/** What a change set did, record by record. */
export async function changesIn(
  caller: Caller,
  changeSetId: string,
  { offset, limit }: Stretch,
): Promise<(Change & { record: RecordRow })[]> {
  permit(caller, "read the catalogue's workings");
  const changes = await caller.library.db.change.findMany({
    where: { changeSetId, record: visibleRecords(caller) },
    include: { record: true },
    orderBy: [{ recordId: "asc" }, { version: "asc" }],
    skip: offset,
    take: limit,
  });
  return withoutShutPast(caller, changes);
}

export function fieldChangesOf(change: { before: unknown; after: unknown }): FieldChange[] {
  const { before, after } = differenceOf(change);
  const texts = ({ fields }: Parts, field: string): string[] => fields?.[field]?.values.map(({ text }) => text) ?? [];
  const qualifiers = ({ fields }: Parts, field: string): Qualifiers[] =>
    fields?.[field]?.values.map(qualifiersOf) ?? [];
  const setting = (parts: Parts, name: (typeof SETTINGS)[number]): string[] => [parts[name] ?? []].flat().map(String);
  return [
    ...Object.keys(after.fields ?? {}).map((field) => ({
      field,
      before: texts(before, field),
      after: texts(after, field),
      qualifiers: { before: qualifiers(before, field), after: qualifiers(after, field) },
    })),
    ...SETTINGS.filter((name) => name in after && name !== "held").map((field) => ({
      field,
      before: setting(before, field),
      after: setting(after, field),
    })),
    ...fileChangesOf({ before: before.files ?? {}, after: after.files ?? {} }),
  ];
}

export function listChangeSets(caller: Caller, paging: Paging): Promise<ChangeSet[]> {
  permit(caller, "read the catalogue's workings");
  const { where, ...stretch } = keyset(paging, "newest first");
  // A class's reading is entered before it is known to change anything. It takes no turn, as a person's decision does.
  const NOT = { kind: "EDIT", classId: { not: null }, turn: null, changes: { none: {} } } as const;
  return caller.library.db.changeSet.findMany({
    where: { ...where, kind: { not: "FIRST_READING" }, NOT, AND: visibleChangeSets(caller) },
    ...stretch,
  });
}

/** Documents' first readings. There is one for every few documents, so lists of changes leave them out. */
export const FIRST_READING = { kind: "FIRST_READING", summary: "Catalogued", actor: "Recto" } as const;

export async function countChanges(caller: Caller, changeSetIds: readonly string[]): Promise<number[]> {
  const shut = shutTo(caller);
  const record = shut.length > 0 ? { collectionId: { notIn: shut } } : undefined;
  const groups = await caller.library.db.change.groupBy({
    by: "changeSetId",
    where: { changeSetId: { in: [...changeSetIds] }, record },
    _count: true,
  });
  return changeSetIds.map((id) => groups.find(({ changeSetId }) => changeSetId === id)?._count ?? 0);
}

/** Merges and deletions are undone by their details, which those of the first release lack, and which an undo uses up.
 * An import is undone once, and is redone by importing again. */
export const isUndoable = ({ kind, details }: ChangeSet): boolean =>
  details === null ? kind !== "MERGE" && kind !== "DELETION" : !Object.hasOwn(Object(details), "spent");
