import { readDocument } from "../server/library/cataloguing.ts";
import { failDocument } from "../server/library/imports/outcomes.ts";
import type { Worker } from "./worker.ts";

export const read: Worker<"read"> = {
  name: "read",
  parallel: true,
  work: ([job], { library, priority }) => readDocument(library, job!.documentId, priority),
  giveUp: ({ documentId }, error, library) => failDocument(library, documentId, error),
};
