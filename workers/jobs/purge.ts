import { purgeMore } from "../../server/library/collections/purge.ts";
import type { Worker } from "../worker.ts";

export const purge: Worker<"purge"> = {
  name: "purge",
  work: ([job], { library }) => purgeMore(library, job!),
};
