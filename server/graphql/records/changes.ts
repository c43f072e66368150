import { seenSummaryOf } from "../../library/access/changes.ts";
import { nameVariants } from "../../library/agents/name-variants.ts";
import { isOfConstant } from "../../library/classes/constants.ts";
import type { Caller } from "../../library/core/caller.ts";
import { approveClass, approveImport, decideRecords } from "../../library/records/bulk/bulk.ts";
import { applyOperation, previewOperation } from "../../library/records/bulk/operations.ts";
import { type ChangePreview, MOST_EXAMPLES, type OperationPreview } from "../../library/records/bulk/rehearsal.ts";
import {
  countChanges,
  fieldChangesOf,
  historyOf,
  isUndoable,
  listChangeSets,
} from "../../library/records/history/history.ts";
import { undoChangeSet } from "../../library/records/history/undo.ts";
import { keepApart, likelyDuplicates } from "../../library/records/merging/duplicates.ts";
import { mergeRecords } from "../../library/records/merging/merge.ts";
import { findChangeSet } from "../../library/records/read.ts";
import { selectedIds } from "../../library/search/selection.ts";
import type { SheetPlan } from "../../library/spreadsheets/plan.ts";
import { applySpreadsheet, previewSpreadsheet } from "../../library/spreadsheets/spreadsheets.ts";
import { builder, withoutNulls, described, maybe, needed } from "../builder.ts";
import { byKey, connectionOf, limitOf, pageArguments } from "../connections.ts";
import { EntryType, SearchInput, searchOf } from "../search/search.ts";
import { DecisionType, RecordType } from "./records.ts";
import { FieldChangeType } from "./values.ts";

export const ChangeSetType = builder.prismaObject("ChangeSet", {
  description: "One act on any number of records: an edit, a bulk change, a re-extraction, an undo.",
  fields: (t) => ({
    id: t.exposeID("id", described("For `undo`.")),
    summary: t.string({
      description: "What was done, unless that tells of a collection that you cannot read.",
      resolve: (changeSet, _, { caller }) => seenSummaryOf(caller, changeSet),
    }),
    actor: t.exposeString("actor", described("The person or part of Recto that did it.")),
    createdAt: t.expose("createdAt", { type: "DateTime", description: "When." }),
    done: t.boolean({
      description: "False while a bulk change is still being applied.",
      resolve: ({ pendingBatches }) => pendingBatches.length === 0,
    }),
    undoable: t.boolean({
      description: "False of a merge or a deletion that cannot be taken back any more, and of their undoing.",
      resolve: isUndoable,
    }),
    ofCollection: t.boolean({
      description: "It changed, deleted or restored a collection itself, so only an admin can undo it.",
      resolve: ({ collectionId }) => collectionId !== null,
    }),
    ofAccess: t.boolean({
      description: "It changed a group, or who may use a collection. Only admins are shown those.",
      resolve: ({ kind }) => kind === "ACCESS",
    }),
    ofConstant: t.boolean({
      description: "It set or cleared a constant of a class, and so can be undone even if it changed no record.",
      resolve: isOfConstant,
    }),
    skipped: t.exposeInt(
      "skipped",
      described(
        "How many records a bulk change left alone, as it no longer suited them, a person had decided since, or they would be approved with no title.",
      ),
    ),
    count: t.loadable({
      type: "Int",
      description: "How many records it has changed.",
      load: (ids: string[], { caller }) => countChanges(caller, ids),
      resolve: ({ id }) => id,
    }),
  }),
});

const ChangeType = builder.objectRef<Awaited<ReturnType<typeof historyOf>>[number]>("Change").implement({
  description: "What a change set did to one record.",
  fields: (t) => ({
    version: t.exposeInt("version", described("The version of the record that it made.")),
    changeSet: t.expose("changeSet", { type: ChangeSetType, description: "The act that it was part of." }),
    changes: t.field({ type: [FieldChangeType], description: "What differs.", resolve: fieldChangesOf }),
  }),
});

builder.prismaObjectField("Record", "history", (t) =>
  t.field({
    type: [ChangeType],
    description: "Its latest hundred changes, newest first. For members.",
    complexity: { field: 500, multiplier: 10 },
    resolve: ({ id }, _, { caller }) => historyOf(caller, id),
  }),
);

export const PlannedType = builder
  .objectRef<ChangePreview["examples"][number] & { line?: number; stale?: boolean }>("PlannedChange")
  .implement({
    description: "What would happen to one record.",
    fields: (t) => ({
      record: t.expose("record", { type: RecordType, description: "As it is now." }),
      changes: t.expose("changes", { type: [FieldChangeType], description: "What would differ." }),
      line: t.exposeInt("line", maybe("Its row in the spreadsheet.")),
    }),
  });

export const PreviewType = builder.objectRef<OperationPreview>("ChangePreview").implement({
  description: "What a bulk change would do.",
  fields: (t) => ({
    count: t.exposeInt("count", described("How many records would change.")),
    examples: t.expose("examples", { type: [PlannedType], description: `The first ${MOST_EXAMPLES} of them.` }),
    digest: t.exposeString(
      "digest",
      described("Give it when you apply the change, to have just these changes made or none."),
    ),
  }),
});

export const SheetType = builder.objectRef<SheetPlan>("SpreadsheetPreview").implement({
  description: "What a spreadsheet would change.",
  fields: (t) => ({
    rowCount: t.exposeInt("rowCount", described("How many rows it has.")),
    count: t.int({
      description: "How many records would be changed or verified.",
      resolve: ({ rows }) => rows.filter(({ stale }) => !stale).length,
    }),
    examples: t.field({
      type: [PlannedType],
      description: "The first 500 of them.",
      resolve: ({ rows }) => rows.filter(({ stale }) => !stale).slice(0, 500),
    }),
    stale: t.field({
      type: [PlannedType],
      description: "The first 500 edited rows whose records a person has changed since the export. They are left out.",
      resolve: ({ rows }) => rows.filter(({ stale }) => stale).slice(0, 500),
    }),
    staleLines: t.intList({
      description: "The numbers of all those rows.",
      resolve: ({ rows }) => rows.filter(({ stale }) => stale).map(({ line }) => line),
    }),
    problems: t.exposeStringList(
      "problems",
      described("Each names its row and cause. While there are any, nothing can be applied."),
    ),
    notes: t.exposeStringList("notes", described("Sheets, columns, rows and cells that are passed over.")),
  }),
});

const SelectionInput = builder.inputType("SelectionInput", {
  description: "Some records. Give either `ids` or `search`.",
  fields: (t) => ({
    ids: t.idList(described("These records.")),
    search: t.field({ type: SearchInput, description: "All that this search finds." }),
    expected: t.int(described("With `search`: the request is refused unless that finds just so many records.")),
  }),
});

const idsOf = (caller: Caller, { search, ...selection }: typeof SelectionInput.$inferInput): Promise<string[]> =>
  selectedIds(caller, { ...withoutNulls(selection), search: search ? searchOf(search) : undefined });

const KindType = builder.enumType("OperationKind", {
  description: "What a bulk change does.",
  values: {
    SET: { value: "set", description: "The field gets just `values`." },
    ADD: { value: "add", description: "It also gets `values`." },
    REMOVE: { value: "remove", description: "It loses `values`." },
    REPLACE: { value: "replace", description: "Within its values, `find` becomes `with`." },
    UNIFY: { value: "unify", description: "Each of `values` becomes `with`." },
    MOVE: { value: "move", description: "The records go to `collection`." },
  } as const,
});

const OperationInput = builder.inputType("OperationInput", {
  description: "A change to many records.",
  fields: (t) => ({
    kind: t.field({ type: KindType, ...needed("What it does.") }),
    field: t.string(described("The field that it changes.")),
    values: t.stringList(described("Whole values.")),
    find: t.string(described("Plain text, in which case counts.")),
    with: t.string(described("What takes its place.")),
    collection: t.string(described("A slug.")),
  }),
});

const operating = builder.args((t) => ({
  selection: t.field({ type: SelectionInput, ...needed("The records.") }),
  operation: t.field({ type: OperationInput, ...needed("The change.") }),
}));
const sheet = builder.args((t) => ({
  id: t.id(needed("As POST /spreadsheets gave it.")),
  encoding: t.string(
    described("Of a CSV file that is not in UTF-8 and has no byte-order mark, such as `windows-1252`."),
  ),
}));

export const PairType = builder
  .objectRef<Awaited<ReturnType<typeof likelyDuplicates>>[number]>("Duplicates")
  .implement({
    description: "Records that may be one work.",
    fields: (t) => ({
      records: t.field({
        type: [RecordType],
        description: "Two of them, the older first.",
        resolve: (records) => records,
      }),
    }),
  });

const VariantsType = builder.objectRef<Awaited<ReturnType<typeof nameVariants>>[number]>("NameVariants").implement({
  description: "Spellings that may be one person's name.",
  fields: (t) => ({
    names: t.field({ type: [EntryType], description: "Each with its number of records.", resolve: (names) => names }),
  }),
});

builder.queryFields((t) => ({
  changeSets: t.field({
    type: connectionOf(ChangeSetType),
    description: "Newest first, without first readings. For members.",
    args: pageArguments,
    resolve: (_, args, { caller }) => byKey(args, (paging) => listChangeSets(caller, paging)),
  }),
  changeSet: t.field({
    type: ChangeSetType,
    ...maybe("One change set. For members."),
    args: { id: t.arg.id(needed("Its id.")) },
    resolve: (_, { id }, { caller }) => findChangeSet(caller, id),
  }),
  previewOperation: t.field({
    type: PreviewType,
    description: "What `applyOperation` would do. For cataloguers.",
    args: operating,
    resolve: async (_, { selection, operation }, { caller }) =>
      previewOperation(caller, await idsOf(caller, selection), withoutNulls(operation)),
  }),
  previewSpreadsheet: t.field({
    type: SheetType,
    description: "What `applySpreadsheet` would do. For cataloguers.",
    args: sheet,
    resolve: (_, { id, encoding }, { caller }) => previewSpreadsheet(caller, id, encoding ?? undefined),
  }),
  duplicates: t.field({
    type: [PairType],
    description: "Likely duplicates, the newest first. For cataloguers.",
    args: { first: pageArguments.first },
    resolve: (_, { first }, { caller }) => likelyDuplicates(caller, limitOf(first)),
  }),
  nameVariants: t.field({
    type: [VariantsType],
    description: "Creators with the same family name and first initial, in alphabetical order. For cataloguers.",
    args: { first: pageArguments.first, from: t.arg.string(described("The letters at which to start.")) },
    resolve: (_, { first, from }, { caller }) => nameVariants(caller, from ?? "", limitOf(first)),
  }),
}));

builder.mutationFields((t) => ({
  applyOperation: t.field({
    type: ChangeSetType,
    description:
      "Checks a change against all the records, and then applies it in the background. It teaches no class. For cataloguers.",
    args: {
      ...operating,
      digest: t.arg.string(described("That of a preview. If it no longer holds, nothing is changed.")),
    },
    resolve: async (_, { selection, operation, digest }, { caller }) =>
      applyOperation(caller, await idsOf(caller, selection), withoutNulls(operation), digest ?? undefined),
  }),
  decideRecords: t.field({
    type: ChangeSetType,
    description: "Approves, withdraws or sends to review in bulk. It verifies nothing. For cataloguers.",
    args: { selection: operating.selection, state: t.arg({ type: DecisionType, ...needed("Their new state.") }) },
    resolve: async (_, { selection, state }, { caller }) =>
      decideRecords(caller, await idsOf(caller, selection), state),
  }),
  approveImport: t.field({
    type: ChangeSetType,
    description: "Approves an import's records in bulk, except those that a person sent to review. For cataloguers.",
    args: { id: t.arg.id(needed("The import.")) },
    resolve: (_, { id }, { caller }) => approveImport(caller, id),
  }),
  approveClass: t.field({
    type: ChangeSetType,
    description:
      "Approves a class's records in bulk, except those that bear a restriction stamp or that a person sent to review. For cataloguers.",
    args: { id: t.arg.id(needed("The class.")), wrong: t.arg.idList(described("Records to send to review instead.")) },
    resolve: (_, { id, wrong }, { caller }) => approveClass(caller, id, wrong ?? []),
  }),
  applySpreadsheet: t.field({
    type: ChangeSetType,
    description: "Applies a spreadsheet in the background. For cataloguers.",
    args: {
      ...sheet,
      teach: t.arg.boolean(described("False changes its own rows, and teaches no class. True unless given.")),
    },
    resolve: (_, { id, encoding, teach }, { caller }) =>
      applySpreadsheet(caller, id, encoding ?? undefined, teach ?? true),
  }),
  undo: t.field({
    type: ChangeSetType,
    description:
      "Takes a change set back, except for values that have changed since. Records that it brought are withdrawn. For cataloguers.",
    args: { id: t.arg.id(needed("The change set.")) },
    resolve: (_, { id }, { caller }) => undoChangeSet(caller, id),
  }),
  mergeRecords: t.field({
    type: RecordType,
    description:
      "Makes one record of two, which stands as the more public of them did. What was closed in either stays closed. Links to the other lead to the one that is kept. For cataloguers.",
    args: { keep: t.arg.id(needed("The record that stays.")), other: t.arg.id(needed("The record that joins it.")) },
    resolve: (_, { keep, other }, { caller }) => mergeRecords(caller, keep, other),
  }),
  keepApart: t.boolean({
    description: "Says that two records are different works. For cataloguers.",
    args: { one: t.arg.id(needed("A record.")), other: t.arg.id(needed("Another.")) },
    resolve: (_, { one, other }, { caller }) => keepApart(caller, [one, other]).then(() => true),
  }),
}));
