import { isNonEmpty, lastOf } from "../../../common/non-empty.ts";
import { type Library, transaction } from "../core/library.ts";
import { rewriteRecords, WRITE_BATCH } from "../records/store/write.ts";
import { today } from "./closure.ts";

/**
 * A file is served from the first moment of its embargo's last date, whether or not this has run. This brings the search
 * index and the harvesters' datestamp after it, for every embargo that has ended since it last did.
 */
export async function liftEmbargoes(library: Library): Promise<void> {
  let after = "";
  for (;;) {
    const due = await library.db.fileStanding.groupBy({
      by: "recordId",
      where: { until: { lte: today() }, recordId: { gt: after } },
      orderBy: { recordId: "asc" },
      take: WRITE_BATCH,
    });
    const ids = due.map(({ recordId }) => recordId);
    if (!isNonEmpty(ids)) return;
    await transaction(library, (tx) => rewriteRecords(tx, ids, "An embargo ended"));
    after = lastOf(ids);
  }
}
