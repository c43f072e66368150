import { failHarvest, harvestNextPage } from "../../server/library/exchange/harvesting/run.ts";
import type { Worker } from "../worker.ts";

export const harvest: Worker<"harvest"> = {
  name: "harvest",
  work: ([job], { library }) => harvestNextPage(library, job!.harvestId),
  giveUp: ({ harvestId }, error, library) => failHarvest(library, harvestId, error),
};
