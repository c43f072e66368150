import { pageImage } from "../../server/library/documents/page-images.ts";
import type { Worker } from "../worker.ts";

export const cover: Worker<"cover"> = {
  name: "cover",
  async work([job], { library }) {
    const document = await library.db.document.findUnique({ where: { id: job!.documentId } });
    if (document?.titlePage) await pageImage(library, document, document.titlePage, "small", library.backlogPool);
  },
  // It is tried again when someone asks for the picture.
  giveUp: async (job, err, { log }) => log.warn({ err, ...job }, "A cover could not be drawn"),
};
