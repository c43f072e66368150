import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import { permitIn } from "../access/permissions.ts";
import { visibleRecords } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { ulid } from "../core/ids.ts";
import { conflict, notFound, refuse } from "../core/input.ts";
import type { Database, Transaction } from "../core/library.ts";
import { conflictSince } from "../records/history/conflict.ts";
import type { Draft } from "../records/model/draft.ts";
import { becomesApprovedUntitled } from "../records/model/judge.ts";
import { resolved } from "../records/model/resolve.ts";
import { lockRecords } from "../records/store/rows.ts";
import { claimed, transactionWithTurn } from "../records/store/turns.ts";
import { writeRecords } from "../records/store/write.ts";
import { filePartsIn, filesDifference } from "./difference.ts";
import { type Closure, filesOf, type ListedFile } from "./model.ts";
import { closeShared, sharedBy } from "./sharing.ts";

export interface RecordVersion {
  recordId: string;
  /** The version that the person saw. */
  version?: number;
}

interface Prepared {
  /** A file that the decision closes. It is closed in the other records that have it too. */
  closes?: { id: string; closed: Closure };
}

interface FileDecision<Found extends Prepared> extends RecordVersion {
  summary: string;
  /** Writes what has to be there before the record is, such as a document. No other decision comes between the two. */
  prepare(tx: Transaction, collectionId: string): Promise<Found>;
  change(draft: Draft, context: { files: ListedFile[]; turn: number; prepared: Found }): Draft;
}

export const fileAmong = (files: ListedFile[], id: string): ListedFile =>
  files.find((file) => file.id === id) ?? notFound("file in this record");

/** Refuses a record whose files cannot be changed by someone who saw that version. */
export async function checkTarget(
  caller: Caller,
  db: Database,
  { recordId, version }: RecordVersion,
): Promise<{ collectionId: string }> {
  const record = await db.record.findFirst({
    where: { id: recordId, ...visibleRecords(caller) },
    select: { version: true, mergedIntoId: true, collectionId: true },
  });
  if (!record) notFound("record");
  permitIn(caller, "edit records", record.collectionId);
  if (record.mergedIntoId) conflict("This record has been merged into another.");
  if (version !== undefined && version !== record.version) throw await conflictSince(db, recordId, version);
  return record;
}

/** Makes one change set of a person's decision on a record's files. */
export function decideFiles<Found extends Prepared>(
  caller: Caller,
  decision: FileDecision<Found>,
): Promise<{ record: RecordRow; prepared: Found }> {
  const { recordId, version, summary } = decision;
  const changeSet = { id: ulid(), summary, actor: caller.name, userId: caller.userId };
  return transactionWithTurn(caller.library, async (tx, turn) => {
    const { collectionId } = await checkTarget(caller, tx.db, decision);
    const prepared = await decision.prepare(tx, collectionId);
    const { closes } = prepared;
    const shared = closes && (await sharedBy(caller, tx.db, recordId, [closes.id]));
    // All at once, and so in the order in which every writer takes them.
    if (shared) await lockRecords(tx.db, [recordId, ...shared.recordIds]);
    await writeRecords(tx, {
      ids: [recordId],
      expectedVersion: version,
      changeSet,
      change(draft, surroundings) {
        const files = filesOf(draft, surroundings.sources);
        const asked = decision.change(draft, { files, turn, prepared });
        const decided = claimed(asked, filePartsIn(filesDifference(draft.files, asked.files)), turn);
        const isReadAnew =
          mainOf(files) !== mainOf(filesOf(asked, surroundings.sources)) ||
          asked.files.main !== draft.files.main ||
          asked.closedSources.length !== draft.closedSources.length;
        return isReadAnew ? keptTitled(draft, resolved(decided, surroundings)) : decided;
      },
    });
    if (shared) await closeShared(tx, shared, { closed: closes.closed, turn, changeSet });
    return { record: await tx.db.record.findUniqueOrThrow({ where: { id: recordId } }), prepared };
  });
}

const mainOf = (files: ListedFile[]): string | undefined => files.find(({ main }) => main)?.id;

/** Another main file may have no title that can be read. */
function keptTitled(before: Draft, after: Draft): Draft {
  if (becomesApprovedUntitled(before, after))
    refuse("That would leave an approved record without a title. Confirm its title, or send it to review, first.");
  return after;
}
