import { failDocument } from "../../server/library/intake/imports/outcomes.ts";
import { readDocuments } from "../../server/library/intake/jobs/reading.ts";
import type { Worker } from "../worker.ts";

export const read: Worker<"read"> = {
  name: "read",
  batch: 24,
  parallel: true,
  urgentLane: true,
  work: (jobs, { library }) => readDocuments(library, jobs),
  giveUp: ({ documentId }, error, library) => failDocument(library, documentId, error),
};
