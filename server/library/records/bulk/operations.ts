import { chunk, uniq } from "es-toolkit";
import type { ChangeSet, Collection } from "../../../generated/prisma/client.ts";
import { permit, permitIn } from "../../access/permissions.ts";
import { CATALOGUING } from "../../access/rules.ts";
import { getCollection } from "../../collections/collections.ts";
import type { Caller } from "../../core/caller.ts";
import { notFound, refuse } from "../../core/input.ts";
import { ownFields } from "../../fields/own-fields.ts";
import { corrected } from "../../listings/corrections/corrected.ts";
import { shapesOfRecords } from "../../listings/corrections/shapes.ts";
import { checkLinks } from "../links.ts";
import type { Operation } from "../model/bulk-act.ts";
import { type Draft, draftOf } from "../model/draft.ts";
import { type FieldChange, fieldChange } from "../model/field-change.ts";
import { operated } from "../model/operate.ts";
import { movedTo } from "../model/resolve.ts";
import { readRows } from "../store/rows.ts";
import { turnUnderWay } from "../store/turns.ts";
import { WRITE_BATCH } from "../store/write.ts";
import { beginBulkChange } from "./bulk.ts";
import { checkPreviewed, type OperationPreview, Rehearsal } from "./rehearsal.ts";

export interface OperationInput {
  kind: Operation["kind"];
  field?: string;
  values?: string[];
  find?: string;
  with?: string;
  collection?: string;
}

const READ_BATCH = 500;

async function operationOf(caller: Caller, input: OperationInput): Promise<{ operation: Operation; summary: string }> {
  const need = <Value>(value: Value | undefined, name: string): Value => {
    if (value === undefined || (value === "" && name !== "with")) refuse(`To ${input.kind}, give "${name}".`);
    return value;
  };
  const { kind } = input;
  if (kind === "move") {
    const { id, name } = await getCollection(caller, need(input.collection, "collection"));
    permitIn(caller, "edit records", id);
    return { operation: { kind: "move", collectionId: id }, summary: `Moved to ${name}` };
  }
  const field = need(input.field, "field");
  if (kind === "replace") {
    const operation = { kind, field, find: need(input.find, "find"), with: need(input.with, "with") };
    return { operation, summary: `Replaced "${operation.find}" in ${field}` };
  }
  const values = need(input.values, "values");
  if (kind === "unify")
    return {
      operation: { kind, field, values, with: need(input.with, "with") },
      summary: `Merged variants of "${input.with}"`,
    };
  return { operation: { kind, field, values }, summary: `Changed ${field} in bulk` };
}

function fieldChanges(before: Draft, after: Draft): FieldChange[] {
  const fields = Object.keys({ ...before.values, ...after.values }).toSorted();
  return fields.flatMap((field) => fieldChange(before, after, field) ?? []);
}

function collectionChange({ collectionId: before }: Draft, { collectionId: after }: Draft): FieldChange[] {
  return before === after ? [] : [{ field: "collectionId", before: [before], after: [after] }];
}

/** Tries the operation on every record, so that one which cannot take it is known before any is changed. */
async function rehearse(caller: Caller, ids: string[], operation: Operation): Promise<Rehearsal> {
  const { db } = caller.library;
  const collections = await db.collection.findMany({ where: CATALOGUING.where(caller) });
  const standards = new Map(collections.map((collection) => [collection.id, collection]));
  const standardOf = (id: string): Collection => standards.get(id) ?? notFound("collection");
  const own = await ownFields(db);
  const rehearsal = new Rehearsal(own);
  const isMove = operation.kind === "move";
  for (const batch of chunk(uniq(ids).toSorted(), isMove ? WRITE_BATCH : READ_BATCH)) {
    // Only a move needs the sources, which are large.
    const rows = isMove ? await readRows(db, batch) : [];
    const shapes = isMove ? undefined : await shapesOfRecords(db, batch, own);
    const changed: { id: string; changes: FieldChange[] }[] = [];
    for (const record of await db.record.findMany({
      where: { id: { in: batch }, mergedIntoId: null, collectionId: { in: [...standards.keys()] } },
      orderBy: { id: "asc" },
    })) {
      const before = draftOf(record);
      const sources = rows.find(({ id }) => id === record.id)?.sources ?? [];
      const after = isMove
        ? movedTo(before, standardOf(operation.collectionId), sources)
        : corrected(before, operated(before, operation, caller.name, own), shapes?.get(record.id));
      const changes = fieldChanges(before, after);
      changed.push({ id: record.id, changes });
      const all = [...collectionChange(before, after), ...changes];
      if (all.length > 0) rehearsal.add(record, after, all, standardOf(after.collectionId));
    }
    await checkLinks(caller, db, changed);
  }
  return rehearsal;
}

export async function previewOperation(
  caller: Caller,
  ids: string[],
  input: OperationInput,
): Promise<OperationPreview> {
  permit(caller, "edit records");
  return (await rehearse(caller, ids, (await operationOf(caller, input)).operation)).preview;
}

/** With the `digest` of a preview, it does what that showed or nothing. */
export async function applyOperation(
  caller: Caller,
  ids: string[],
  input: OperationInput,
  digest?: string,
): Promise<ChangeSet> {
  permit(caller, "edit records");
  const { operation, summary } = await operationOf(caller, input);
  // A record that would not change today may, once an earlier bulk change has reached it.
  const isSettled = digest !== undefined || (await turnUnderWay(caller.library.db)) === null;
  const changing = await rehearse(caller, ids, operation);
  checkPreviewed(changing.preview, digest);
  const act = { act: "operate", operation, person: caller.name } as const;
  return beginBulkChange(caller, summary, isSettled ? changing.ids : ids, act);
}
