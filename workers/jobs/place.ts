import { placeFiles } from "../../server/library/intake/drive/placing.ts";
import type { Worker } from "../worker.ts";

export const place: Worker<"place"> = {
  name: "place",
  work: ([job], { library, signal }) => placeFiles(library, job!.collectionId, signal),
};
