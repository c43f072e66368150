import { followRecords, followTexts } from "../../server/library/search/index/follow.ts";
import type { Worker } from "../worker.ts";

export const index: Worker<"index"> = {
  name: "index",
  givesWay: true,
  work: (_jobs, { library, signal }) => followRecords(library, signal),
};

export const passages: Worker<"passages"> = {
  name: "passages",
  givesWay: true,
  work: (_jobs, { library, signal }) => followTexts(library, signal),
};
