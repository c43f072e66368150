import { InputError } from "../../../extraction/input-error.ts";
import type { ChangeSet, Record as RecordRow } from "../../generated/prisma/client.ts";
import type { Operation } from "../../queue/jobs.ts";
import type { Caller } from "../caller.ts";
import { getCollection } from "../collections/collections.ts";
import { inBatches } from "../paging.ts";
import { permit } from "../permissions.ts";
import { beginBulkChange } from "./bulk.ts";
import { type Draft, draftOf, textsOf } from "./draft.ts";
import { operated } from "./operate.ts";
import { turnUnderWay } from "./turns.ts";

export interface OperationInput {
  kind: Operation["kind"];
  field?: string | undefined;
  values?: string[] | undefined;
  find?: string | undefined;
  with?: string | undefined;
  collection?: string | undefined;
}

export interface FieldChange {
  field: string;
  before: string[];
  after: string[];
}

export interface ChangePreview {
  /** How many records would change. */
  count: number;
  /** The first of them. */
  examples: { record: RecordRow; changes: FieldChange[] }[];
}

export const MOST_EXAMPLES = 50;
const READ_BATCH = 500;

async function operationOf(caller: Caller, input: OperationInput): Promise<{ operation: Operation; summary: string }> {
  const need = <Value>(value: Value | undefined, name: string): Value => {
    if (value === undefined || (value === "" && name !== "with"))
      throw new InputError("BAD_INPUT", `To ${input.kind}, give "${name}".`);
    return value;
  };
  const { kind } = input;
  if (kind === "move") {
    const { id, name } = await getCollection(caller, need(input.collection, "collection"));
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

function changesBetween(before: Draft, after: Draft, operation: Operation): FieldChange[] | undefined {
  if (operation.kind === "move") return before.collectionId === after.collectionId ? undefined : [];
  const change = {
    field: operation.field,
    before: textsOf(before.values, operation.field),
    after: textsOf(after.values, operation.field),
  };
  return change.before.join("\n") === change.after.join("\n") ? undefined : [change];
}

/** Tries the operation on every record, so that one which cannot take it is known before any is changed. */
async function rehearse(
  caller: Caller,
  ids: string[],
  operation: Operation,
): Promise<ChangePreview & { ids: string[] }> {
  const result: ChangePreview & { ids: string[] } = { count: 0, examples: [], ids: [] };
  for (const batch of inBatches(ids, READ_BATCH)) {
    for (const record of await caller.library.db.record.findMany({
      where: { id: { in: batch }, mergedIntoId: null, collection: { deleted: false } },
    })) {
      const changes = changesBetween(draftOf(record), operated(draftOf(record), operation, caller.name), operation);
      if (!changes) continue;
      result.count = result.ids.push(record.id);
      if (result.examples.length < MOST_EXAMPLES) result.examples.push({ record, changes });
    }
  }
  return result;
}

export async function previewOperation(caller: Caller, ids: string[], input: OperationInput): Promise<ChangePreview> {
  permit(caller, "edit records");
  return rehearse(caller, ids, (await operationOf(caller, input)).operation);
}

export async function applyOperation(caller: Caller, ids: string[], input: OperationInput): Promise<ChangeSet> {
  permit(caller, "edit records");
  const { operation, summary } = await operationOf(caller, input);
  // A record that would not change today may, once an earlier bulk change has reached it.
  const isSettled = (await turnUnderWay(caller.library.db)) === null;
  const changing = await rehearse(caller, ids, operation);
  return beginBulkChange(caller, summary, isSettled ? changing.ids : ids, {
    act: "operate",
    operation,
    person: caller.name,
  });
}
