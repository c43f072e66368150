import { rereadMore, skipRereadingStep } from "../../server/library/rereading/step.ts";
import type { Worker } from "../worker.ts";

export const reread: Worker<"reread"> = {
  name: "reread",
  work: ([job], { library, signal }) => rereadMore(library, job!.rereadingId, signal),
  giveUp: ({ rereadingId }, error, library) => skipRereadingStep(library, rereadingId, error),
};
