import { teachClass } from "../../server/library/classes/learning/teaching.ts";
import type { Worker } from "../worker.ts";

export const teach: Worker<"teach"> = {
  name: "teach",
  work: ([job], { library, signal }) => teachClass(library, job!.classId, signal),
  giveUp: async (job, err, { log }) => log.error({ err, ...job }, "A class could not be read again with its template"),
};
