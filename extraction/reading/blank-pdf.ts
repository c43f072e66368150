import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import PDFDocument from "pdfkit";
import { type Paged, withOriginal } from "./original.ts";

/** Writes a PDF with an empty page of the right size for each of a document's. The reader lays their pictures on these. */
export function writeBlankPdf({ output, ...paged }: Paged & { output: string }): Promise<void> {
  return withOriginal(paged, async (original) => {
    const pdf = new PDFDocument({ autoFirstPage: false });
    let size: [number, number] | "A4" = "A4";
    for (let number = 1; number <= original.pageCount; number++) {
      // A damaged page takes the size of the one before it, and must not cost the others.
      const page = original.size?.(number) ?? (await original.content(number).catch(() => undefined));
      if (page) size = [page.width, page.height];
      pdf.addPage({ size });
    }
    pdf.end();
    await pipeline(pdf, createWriteStream(output));
  });
}
