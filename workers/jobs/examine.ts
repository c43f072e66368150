import { examineDepositFile, giveUpExamining } from "../../server/library/deposits/examine.ts";
import type { Worker } from "../worker.ts";

export const examine: Worker<"examine"> = {
  name: "examine",
  parallel: true,
  urgentLane: true,
  work: ([job], { library }) => examineDepositFile(library, job!),
  giveUp: ({ fileId }, error, library) => giveUpExamining(library, fileId, error),
};
