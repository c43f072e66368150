import { readMoreText } from "../../server/library/documents/full-text.ts";
import type { Worker } from "../worker.ts";

export const text: Worker<"text"> = {
  name: "text",
  parallel: true,
  async work([job], { library }) {
    const document = await library.db.document.findUnique({ where: { id: job!.documentId } });
    if (document) await readMoreText(library, document);
  },
};
