import { type Library, transaction } from "../core/library.ts";
import { WRITE_BATCH, writeRecords } from "../records/store/write.ts";
import { today } from "./closure.ts";

/**
 * A file is served from the first moment of its embargo's last date, whether or not this has run. This brings the search
 * index and the harvesters' datestamp after it, for every embargo that has ended since it last did.
 */
export async function liftEmbargoes(library: Library): Promise<void> {
  for (let after = ""; ;) {
    const due = await library.db.$queryRaw<{ id: string }[]>`
      SELECT DISTINCT "recordId" AS id FROM "FileStanding" WHERE until <= ${today()} AND "recordId" > ${after}
      ORDER BY 1 LIMIT ${WRITE_BATCH}`;
    if (due.length === 0) return;
    const ids = due.map(({ id }) => id);
    const changeSet = { summary: "An embargo ended", actor: "Recto" };
    await transaction(library, (tx) => writeRecords(tx, { ids, changeSet, afresh: true, change: (draft) => draft }));
    after = ids.at(-1)!;
  }
}
