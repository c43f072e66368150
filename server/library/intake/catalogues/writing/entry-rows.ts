import { InputError } from "../../../../../extraction/input-error.ts";
import { insertRows, type NewRow, updateRows, upsertRows } from "../../../../database/rows.ts";
import { Prisma } from "../../../../generated/prisma/client.ts";
import type { Transaction } from "../../../core/library.ts";
import type { Written } from "../../../records/store/write.ts";
import { outcomeOf } from "../../imports/outcomes.ts";
import type { Absence, ItemDetails, ListedLine } from "../model.ts";
import { attachmentFor } from "./attach.ts";
import type { EntryBatch, PlannedEntry } from "./batch.ts";

const TITLE_SHOWN = 200;

const ABSENCES: Record<Absence, string> = {
  MISSING_FILE: "but it did not come with the catalogue. Put both in one folder or zip, and import that.",
  AMBIGUOUS_FILE: "but it is not certain which of the files that came with the catalogue that is.",
  REMOTE_FILE: "but a catalogue's addresses are not fetched.",
};
export const ABSENCE_CODES = Object.keys(ABSENCES);

/** It follows its catalogue's row, and is the same each time that the catalogue is read. */
export const itemIdOf = ({ from, place }: ListedLine): string => `${from.id}-${String(place.number).padStart(9, "0")}`;

/** Gives entries their rows in the import, settles the files that they took, and lists those that they lack. */
export async function listEntryRows(
  { db }: Transaction,
  { batch: { id: importId }, lines, attachments }: EntryBatch,
  planned: PlannedEntry[],
  written: Written[],
): Promise<void> {
  const rowOf = (line: ListedLine): NewRow<"ImportItem"> => ({
    id: itemIdOf(line),
    importId,
    kind: "ENTRY",
    path: line.from.path,
  });
  const entries = planned.map(({ entry, effect, sourceId, recordId }): NewRow<"ImportItem"> => ({
    ...rowOf(entry),
    outcome: effect === "unchanged" ? "DUPLICATE" : outcomeOf(written.find(({ id }) => id === recordId)),
    entryId: sourceId,
    details: {
      ...entry.place,
      effect,
      hidden: entry.hidden,
      title: entry.values.title?.[0]?.text.slice(0, TITLE_SHOWN),
    } satisfies ItemDetails,
  }));
  const failures = lines
    .filter((line) => "failure" in line)
    .map((line): NewRow<"ImportItem"> => {
      const { message: failure, code: failureCode } = line.failure;
      return { ...rowOf(line), outcome: "FAILED", failure, failureCode, details: line.place };
    });
  // When late files have a catalogue read again, a row goes on saying what its entry did the first time.
  await upsertRows(db, "ImportItem", [...entries, ...failures], {
    key: ["id"],
    update: ["outcome", "details"],
    where: Prisma.sql`"ImportItem".outcome = 'DUPLICATE'`,
  });

  const taken = planned.flatMap(({ entry, sourceId }) =>
    entry.files
      .flatMap((file) => attachmentFor(file, attachments)?.itemIds ?? [])
      .map((id) => ({ id, outcome: "ATTACHED" as const, entryId: sourceId })),
  );
  await updateRows(db, "ImportItem", taken, { where: Prisma.sql`"ImportItem".outcome IN ('HELD', 'PENDING')` });
  for (const { examined, itemIds } of attachments.values())
    if (examined instanceof InputError)
      await db.importItem.updateMany({
        where: { id: { in: itemIds }, outcome: "HELD" },
        data: { outcome: "FAILED", failure: examined.message, failureCode: examined.code, documentId: null },
      });

  const lacking = planned.flatMap(({ entry, plan }) =>
    plan.lacking.flatMap((file, at) => {
      if (!("absence" in file)) return [];
      const { from, place } = entry;
      const namer = from.format === "dspace-archive" ? "The item" : `Entry ${place.number}`;
      const reason = `${namer} of ${from.path} names it, ${ABSENCES[file.absence]}`;
      return { id: `${itemIdOf(entry)}-${at}`, importId, path: file.location, code: file.absence, reason };
    }),
  );
  await insertRows(db, "Omission", lacking, { skipDuplicates: true });
}
