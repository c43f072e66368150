import { failItem } from "../../server/library/intake/imports/outcomes.ts";
import { rearrangeImport } from "../../server/library/listings/saved-pages.ts";
import type { Worker } from "../worker.ts";

export const rearrange: Worker<"rearrange"> = {
  name: "rearrange",
  work: ([job], { library, signal }) => rearrangeImport(library, job!.importId, signal),
  async giveUp({ importId }, error, library) {
    const items = await library.db.importItem.findMany({ where: { importId, kind: "PAGE", outcome: "PENDING" } });
    for (const { id } of items) await failItem(library, id, error);
  },
};
