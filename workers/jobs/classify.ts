import { classifyDocuments } from "../../server/library/classes/placing/placing.ts";
import { failDocument } from "../../server/library/intake/imports/outcomes.ts";
import type { Worker } from "../worker.ts";

export const classify: Worker<"classify"> = {
  name: "classify",
  batch: 12,
  urgentLane: true,
  work: (jobs, { library }) => classifyDocuments(library, jobs),
  giveUp: ({ documentId }, error, library) => failDocument(library, documentId, error),
};
