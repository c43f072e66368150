import { applyFieldChange } from "../../server/library/fields/apply-change.ts";
import type { Worker } from "../worker.ts";

export const refield: Worker<"refield"> = {
  name: "refield",
  work: ([job], { library }) => applyFieldChange(library, job!),
};
