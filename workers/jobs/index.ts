import { indexChangedRecords, indexNewTexts } from "../../server/library/search/index/update.ts";
import type { Worker } from "../worker.ts";

export const index: Worker<"index"> = {
  name: "index",
  givesWay: true,
  work: (_jobs, { library, signal }) => indexChangedRecords(library, signal),
};

export const passages: Worker<"passages"> = {
  name: "passages",
  givesWay: true,
  work: (_jobs, { library, signal }) => indexNewTexts(library, signal),
};
