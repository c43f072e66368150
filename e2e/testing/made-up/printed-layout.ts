import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import { ASCENT } from "../../../extraction/layout/content.ts";
import type { Layout } from "../../../extraction/layout/model.ts";

/** A PDF with each word of a made-up layout in its place, squeezed or stretched to its width. */
export function printLayout({ pages }: Layout): Promise<Buffer> {
  const pdf = new PDFDocument({ autoFirstPage: false, info: { CreationDate: new Date(0) } });
  for (const { width, height, blocks } of pages) {
    pdf.addPage({ size: [width, height], margin: 0 });
    for (const { text, box, size, bold } of blocks.flatMap(({ lines }) => lines).flatMap(({ words }) => words)) {
      pdf.font(bold ? "Times-Bold" : "Times-Roman").fontSize(size);
      const stretch = (box.right - box.left) / pdf.widthOfString(text);
      pdf.save().transform(stretch, 0, 0, 1, box.left, box.top + ASCENT * size);
      pdf.text(text, 0, 0, { lineBreak: false, baseline: "alphabetic" }).restore();
    }
  }
  pdf.end();
  return buffer(pdf);
}
