import { advancePackage, failPackage } from "../../server/library/intake/catalogues/step.ts";
import type { Worker } from "../worker.ts";

export const catalogue: Worker<"catalogue"> = {
  name: "catalogue",
  leavesRoom: true,
  work: ([job], { library, signal }) => advancePackage(library, job!.importId, signal),
  giveUp: ({ importId }, error, library) => failPackage(library, importId, error),
};
