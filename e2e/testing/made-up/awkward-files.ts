import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";

/** A page of text. `change` may add to the PDF's catalogue, which pdfkit keeps to itself. */
export function onePage(
  text: string,
  change: (pdf: PDFKit.PDFDocument, catalogue: object) => void = () => {},
): Promise<Buffer> {
  const pdf = new PDFDocument().text(text);
  change(pdf, (pdf as unknown as { _root: { data: object } })._root.data);
  pdf.end();
  return buffer(pdf);
}

export function portfolio(files: Record<string, Uint8Array>): Promise<Buffer> {
  return onePage("For the best experience, open this portfolio in another program.", (pdf, catalogue) => {
    for (const [name, bytes] of Object.entries(files)) pdf.file(Buffer.from(bytes), { name });
    Object.assign(catalogue, { Collection: { Type: "Collection" } });
  });
}
