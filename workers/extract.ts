import { extractDocuments } from "../server/library/cataloguing.ts";
import { failDocument } from "../server/library/imports/outcomes.ts";
import type { Worker } from "./worker.ts";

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
