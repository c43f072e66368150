import { readValues } from "../../../extraction/values/house-form.ts";
import { LONGEST_VALUE } from "../../../extraction/values/limits.ts";
import { MAIN_FIELDS } from "../../../extraction/values/model.ts";
import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import { untaughtAmong } from "../access/classes.ts";
import { permit, permitIn } from "../access/permissions.ts";
import { catalogues } from "../access/rules.ts";
import { visibleRecords } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { ulid } from "../core/ids.ts";
import { checked, conflict, notFound, optionalText, refuse } from "../core/input.ts";
import type { Database } from "../core/library.ts";
import { ownFields } from "../fields/own-fields.ts";
import { asDefined } from "../fields/values.ts";
import { MEMBERS } from "../files/model.ts";
import { closeShared, listedFilesOf, type SharedFiles, sharedBy } from "../files/sharing.ts";
import { corrected } from "../listings/corrections/corrected.ts";
import { shapeOf } from "../listings/corrections/shape.ts";
import { checkLinks, linkChanges } from "./links.ts";
import type { Decision } from "./model/bulk-act.ts";
import { changedParts } from "./model/difference.ts";
import { type Draft, fieldOf, valuesOf, withField } from "./model/draft.ts";
import { checkedField, type GivenField } from "./model/given.ts";
import { decided, isApprovedUntitled } from "./model/judge.ts";
import { withoutNewLessons } from "./model/operate.ts";
import { withReadQualifiers } from "./model/read-qualifiers.ts";
import { resolved } from "./model/resolve.ts";
import { certain, typedForm, withTyped } from "./model/typed.ts";
import { lockRecords } from "./store/rows.ts";
import { claimed, transactionWithTurn } from "./store/turns.ts";
import { type Surroundings, writeRecords } from "./store/write.ts";

export interface Edit {
  id: string;
  /** The version that the person saw. */
  version?: number;
  fields?: GivenField[];
  /** The person has checked the whole record: its values are verified and it is approved. */
  confirm?: boolean;
  state?: Decision;
  filesPublic?: boolean;
  /** Sources that a merge left closed, and that are now to be as open as the record. */
  openSources?: string[];
}

export async function editRecord(caller: Caller, edit: Edit): Promise<RecordRow> {
  permit(caller, "edit records");
  const fields = (edit.fields ?? []).map(checkedField);
  const { id } = edit;
  const state = edit.state ?? (edit.confirm ? "APPROVED" : undefined);
  const changeSet = { id: ulid(), summary: summaryOf(edit), actor: caller.name, userId: caller.userId };
  return transactionWithTurn(caller.library, async (tx, turn) => {
    const before = (await tx.db.record.findFirst({ where: { id, ...visibleRecords(caller) } })) ?? notFound("record");
    permitIn(caller, "edit records", before.collectionId);
    const isUntaught = (await untaughtAmong(caller, [id], tx.db)).length > 0;
    const sharing = edit.filesPublic === false ? await sharingFilesWith(caller, tx.db, id) : undefined;
    // All at once, and so in the order in which every writer takes them.
    if (sharing) await lockRecords(tx.db, [id, ...sharing.copies, ...sharing.others.recordIds]);
    await writeRecords(tx, {
      ids: [id],
      expectedVersion: edit.version,
      changeSet,
      change(draft, surroundings) {
        if (draft.mergedIntoId) conflict("This record has been merged into another.");
        const { sources, ownFields: own } = surroundings;
        let result = draft;
        for (const field of fields)
          result = withTyped(result, withReadQualifiers(field, result, sources), caller.name, own);
        const mirrored = corrected(draft, result, shapeOf(sources));
        result = claimed(mirrored, changedParts(result, mirrored), turn);
        if (edit.confirm) result = confirmed(result);
        result = claimed(result, edit.confirm ? result.verified : fields.map(({ name }) => name), turn);
        if (state) result = claimed(decided(result, state), ["state"], turn);
        if (edit.filesPublic !== undefined) result = withFilesPublic(result, edit.filesPublic, turn);
        if (edit.openSources?.length)
          result = claimed(withOpened(result, edit.openSources, surroundings), ["closedSources"], turn);
        if (isApprovedUntitled(result) && (state || !isApprovedUntitled(draft)))
          refuse(
            state
              ? "A record needs a title before it can be approved."
              : "An approved record needs a title. To clear it, send the record to review first.",
          );
        return isUntaught ? withoutNewLessons(draft, result) : result;
      },
    });
    if (sharing?.copies.length)
      await writeRecords(tx, {
        ids: sharing.copies,
        changeSet,
        change: (draft) => withFilesPublic(draft, false, turn),
      });
    if (sharing) await closeShared(tx, sharing.others, { closed: MEMBERS, turn, changeSet });
    const after = await tx.db.record.findUniqueOrThrow({ where: { id } });
    await checkLinks(caller, tx.db, [{ id, changes: linkChanges(valuesOf(before), valuesOf(after)) }]);
    return after;
  });
}

function withFilesPublic(draft: Draft, filesPublic: boolean, turn: number): Draft {
  return claimed({ ...draft, filesPublic }, ["filesPublic"], turn);
}

function withOpened(draft: Draft, sourceIds: string[], surroundings: Surroundings): Draft {
  if (!sourceIds.every((id) => surroundings.sources.some((source) => source.id === id)))
    notFound("source of this record");
  const closedSources = draft.closedSources.filter((id) => !sourceIds.includes(id));
  return resolved({ ...draft, closedSources }, surroundings);
}

/** The records that were made of one of its files close all of theirs. Any others that have one close only that. */
async function sharingFilesWith(
  caller: Caller,
  db: Database,
  recordId: string,
): Promise<{ copies: string[]; others: SharedFiles }> {
  const ids = (await listedFilesOf(db, recordId)).map(({ id }) => id);
  const made = await db.$queryRaw<{ id: string; collectionId: string }[]>`
    SELECT DISTINCT "recordId" AS id, "collectionId" FROM "Source" JOIN "Record" ON "Record".id = "recordId"
    WHERE "documentId" = ANY(${ids}) AND kind = 'FILE' AND "recordId" <> ${recordId}
      AND NOT coalesce(files -> 'entries' -> "documentId" ?| '{added,removed}', false)`;
  const copies = made.filter(({ collectionId }) => catalogues(caller, collectionId)).map(({ id }) => id);
  const shared = await sharedBy(caller, db, recordId, ids);
  return { copies, others: { ...shared, recordIds: shared.recordIds.filter((id) => !copies.includes(id)) } };
}

export function valuesPrintedAs(caller: Caller, field: string, printed: string): string[] {
  permit(caller, "edit records");
  return readValues(field, checked(optionalText("The text", LONGEST_VALUE), printed)).map(({ text }) => text);
}

/** What a field would hold if a person typed this into it. It fails as that save would. */
export async function valuesTypedAs(caller: Caller, name: string, text: string): Promise<string[]> {
  permit(caller, "edit records");
  const field = asDefined(checkedField({ name, values: [{ text }] }), await ownFields(caller.library.db));
  return field.values.map((value) => typedForm(name, value));
}

function confirmed(draft: Draft): Draft {
  return [...MAIN_FIELDS, ...Object.keys(draft.values)].reduce(
    (result, field) => withField(result, field, { values: fieldOf(draft, field).values.map(certain), verified: true }),
    draft,
  );
}

export const DECISION_WORDS: Record<Decision, string> = {
  APPROVED: "Approved",
  NEEDS_REVIEW: "Sent to review",
  WITHDRAWN: "Withdrawn",
};

function summaryOf({ confirm, fields, state }: Edit): string {
  if (confirm) return fields?.length ? "Corrected and confirmed" : "Confirmed";
  return state && !fields?.length ? DECISION_WORDS[state] : "Edited";
}
