import { applyBulkStep } from "../server/library/records/bulk.ts";
import type { Worker } from "./worker.ts";

export const change: Worker<"change"> = {
  name: "change",
  work: ([job], { library }) => applyBulkStep(library, job!),
  // A record may have changed since the whole was validated, so that this batch no longer applies. The others still do.
  async giveUp(job, err, library) {
    library.log.error({ err, changeSetId: job.changeSetId }, "Part of a bulk change could not be applied");
    await applyBulkStep(library, { ...job, ids: [] });
  },
};
