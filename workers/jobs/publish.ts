import { applyCollectionChange } from "../../server/library/collections/follow.ts";
import type { Worker } from "../worker.ts";

export const publish: Worker<"publish"> = {
  name: "publish",
  work: ([job], { library }) => applyCollectionChange(library, job!),
};
