import { failItem } from "../../server/library/intake/imports/outcomes.ts";
import { fetchItem } from "../../server/library/listings/fetched.ts";
import type { Worker } from "../worker.ts";

export const fetch: Worker<"fetch"> = {
  name: "fetch",
  work: ([job], { library, signal }) => fetchItem(library, job!.itemId, signal),
  giveUp: ({ itemId }, error, library) => failItem(library, itemId, error),
};
