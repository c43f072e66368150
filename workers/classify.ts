import { classifyDocuments } from "../server/library/classes/placing.ts";
import { failDocument } from "../server/library/imports/outcomes.ts";
import type { Worker } from "./worker.ts";

export const classify: Worker<"classify"> = {
  name: "classify",
  batch: 8,
  work: (jobs, { library, priority }) =>
    classifyDocuments(
      library,
      jobs.map(({ documentId }) => documentId),
      priority,
    ),
  giveUp: ({ documentId }, error, library) => failDocument(library, documentId, error),
};
