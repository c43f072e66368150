import { createReadStream } from "node:fs";
import { headOf, pdfStartIn } from "../../../extraction/reading/original.ts";
import type { Document } from "../../generated/prisma/client.ts";
import { withScratchFile } from "../../storage/storage.ts";
import type { Caller } from "../core/caller.ts";
import { documentWithPage } from "./documents.ts";
import { layoutOf } from "./layouts.ts";
import { pagedKey, pagesOf } from "./renditions.ts";

export interface TurnedPage {
  page: number;
  turn: number;
}

/** Scanned images and plain pages have none. */
export const hasPdf = ({ mediaType, laidOut }: Pick<Document, "mediaType" | "laidOut">): boolean =>
  mediaType === "application/pdf" || laidOut;

/** What the reader opens: the original, LibreOffice's rendition of it, or else blank pages. The PDF begins at `start`. */
export async function openPagesAsPdf(caller: Caller, id: string): Promise<{ file: string; start: number }> {
  const { library } = caller;
  const { storage, scratch, pool } = library;
  const document = await documentWithPage(caller, id, 1);
  const paged = await pagesOf(library, document, pool);
  if (hasPdf(document)) {
    const head = await headOf(createReadStream(paged.file));
    return { file: paged.file, start: Math.max(0, pdfStartIn(head)) };
  }
  const key = pagedKey(document, "blank.pdf");
  if (!(await storage.get(key))?.length)
    await withScratchFile(scratch, async (output) => {
      await pool.run("blankPdf", { ...paged, output });
      await storage.putFile(key, output);
    });
  return { file: await storage.localFile(key), start: 0 };
}

/** The pages whose pictures are turned to stand upright. */
export async function getTurnedPages(caller: Caller, id: string): Promise<TurnedPage[]> {
  const { pages } = await layoutOf(caller.library, await documentWithPage(caller, id, 1));
  return pages.filter(({ turn }) => turn !== 0).map(({ number, turn }) => ({ page: number, turn }));
}
