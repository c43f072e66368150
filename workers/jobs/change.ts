import { applyBulkStep, skipBulkStep } from "../../server/library/records/bulk/step.ts";
import type { Worker } from "../worker.ts";

export const change: Worker<"change"> = {
  name: "change",
  work: ([job], { library }) => applyBulkStep(library, job!),
  async giveUp(job, err, library) {
    library.log.error({ err, changeSetId: job.changeSetId }, "Part of a bulk change could not be applied");
    await skipBulkStep(library, job);
  },
};
