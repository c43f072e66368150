import { applyCollectionChange } from "../../server/library/collections/apply-change.ts";
import type { Worker } from "../worker.ts";

export const publish: Worker<"publish"> = {
  name: "publish",
  work: ([job], { library }) => applyCollectionChange(library, job!),
};
