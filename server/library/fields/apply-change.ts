import type { Jobs } from "../../queue/jobs.ts";
import { type Library, transaction } from "../core/library.ts";
import { rewriteRecords, WRITE_BATCH } from "../records/store/write.ts";
import { heldOwnFields } from "./own-fields.ts";

/** How many records one step looks through, so that a rare field does not keep the database for long. */
const STRETCH = 2000;

/** Writes the next records that a changed definition bears on again, and queues the step after. */
export async function applyFieldChange(library: Library, { name }: Jobs["refield"]): Promise<void> {
  await transaction(library, async (tx) => {
    // A change of the definition starts again from the first record, and must not come in the middle of a step.
    await heldOwnFields(tx.db);
    const field = await tx.db.ownField.findUnique({ where: { name } });
    if (!field || field.followedTo === null) return;
    const doubt = JSON.stringify([{ code: "library-requires", other: name }]);
    const [{ ids, last }] = await tx.db.$queryRaw<[{ ids: string[]; last: string | null }]>`
      WITH stretch AS (SELECT max(id) AS last FROM (
        SELECT id FROM "Record" WHERE id > ${field.followedTo} ORDER BY id LIMIT ${STRETCH}
      ) next)
      SELECT last, ARRAY(
        SELECT id FROM "Record" WHERE id > ${field.followedTo} AND id <= last
          AND ("values" ? ${name} OR "codedDoubts" @> ${doubt}::jsonb OR (${field.required} AND state = 'NEEDS_REVIEW'))
        ORDER BY id LIMIT ${WRITE_BATCH}
      ) AS ids FROM stretch`;
    const followedTo = ids.at(WRITE_BATCH - 1) ?? last;
    await tx.db.ownField.update({ where: { name }, data: { followedTo } });
    if (followedTo) await tx.enqueue("refield", [{ name }]);
    if (ids.length > 0) await rewriteRecords(tx, ids, `Followed a change of the field “${field.label}”`);
  });
}
