import { updateRows } from "../../../database/rows.ts";
import { type Library, transaction } from "../../core/library.ts";
import { heldOwnFields, internalAmong } from "../../fields/own-fields.ts";
import { valuesOf } from "../../records/model/draft.ts";
import { lockRecords } from "../../records/store/rows.ts";
import { fileNamesOf } from "../records/file-names.ts";
import { loadSearchable } from "../records/load.ts";
import { searchWords } from "./words.ts";

const BATCH = 50;
/** In one go, so that it neither crowds out other work nor holds up a server that is stopping. */
const MOST_BATCHES = 20;

/** Writes anew the words of some of the records that an earlier release folded otherwise. */
export async function refreshWords(library: Library): Promise<void> {
  for (let batch = 0; batch < MOST_BATCHES; batch++) {
    const ids = (await library.db.staleWords.findMany({ take: BATCH })).map(({ recordId }) => recordId);
    if (ids.length === 0) return;
    await transaction(library, async ({ db }) => {
      await lockRecords(db, ids);
      const internal = internalAmong(await heldOwnFields(db));
      const rows = (await loadSearchable(db, ids)).map((record) => ({
        id: record.id,
        words: searchWords(valuesOf(record), fileNamesOf(record, record.sources), internal),
      }));
      await updateRows(db, "Record", rows);
      await db.staleWords.deleteMany({ where: { recordId: { in: ids } } });
    });
  }
}
