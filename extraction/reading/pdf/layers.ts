import type { PDFDocumentProxy } from "pdfjs-dist";
import { pdfjs } from "./pdfjs.ts";

const { OPS } = pdfjs;

/** Which of a PDF's optional layers are shown when it is opened. */
export type Layers = Awaited<ReturnType<PDFDocumentProxy["getOptionalContentConfig"]>>;

/** The places, in a page's list of operators, of those that lie in a layer which is switched off. */
export async function inHiddenLayers(
  operators: number[],
  args: unknown[][],
  layers: () => Promise<Layers>,
): Promise<Set<number>> {
  const opensLayer = (at: number): boolean => operators[at] === OPS.beginMarkedContentProps && args[at]?.[0] === "OC";
  const hidden = new Set<number>();
  if (!operators.some((_, at) => opensLayer(at))) return hidden;
  const config = await layers();
  const shown: boolean[] = [];
  operators.forEach((operator, at) => {
    if (operator === OPS.endMarkedContent) shown.pop();
    else if (opensLayer(at)) shown.push(config.isVisible(args[at]?.[1]));
    else if (operator === OPS.beginMarkedContent || operator === OPS.beginMarkedContentProps) shown.push(true);
    else if (shown.includes(false)) hidden.add(at);
  });
  return hidden;
}
