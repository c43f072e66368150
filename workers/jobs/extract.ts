import { failDocument } from "../../server/library/intake/imports/outcomes.ts";
import { extractDocuments } from "../../server/library/intake/jobs/cataloguing.ts";
import type { Worker } from "../worker.ts";

export const extract: Worker<"extract"> = {
  name: "extract",
  batch: 16,
  urgentLane: true,
  work: (jobs, { library }) =>
    extractDocuments(
      library,
      jobs.map(({ documentId }) => documentId),
    ),
  giveUp: ({ documentId }, error, library) => failDocument(library, documentId, error),
};
