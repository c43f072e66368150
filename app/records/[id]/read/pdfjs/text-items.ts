import type { PageViewport, PDFPageProxy } from "pdfjs-dist";
import type { BoxFragment, TextLayerQuery } from "@/_lib/generated/graphql";

export type TextContent = Awaited<ReturnType<PDFPageProxy["getTextContent"]>>;
export type Layer = NonNullable<TextLayerQuery["textLayer"]>;
type PdfPoint = [x: number, y: number];

const FONT = "recto";
/** The share of a box's height that lies above the baseline. */
const ASCENT = 0.8;
const STYLE = { fontFamily: "sans-serif", ascent: ASCENT, descent: ASCENT - 1, vertical: false };
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

const distance = (a: PdfPoint, b: PdfPoint): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The corners of a word's box as someone who reads it would name them, in the file's own units. */
function cornersOf(
  box: BoxFragment,
  turn: number,
  viewport: PageViewport,
): Record<"topLeft" | "topRight" | "bottomLeft", PdfPoint> {
  const { x, y, width, height } = box;
  const clockwise: PdfPoint[] = [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
  const corner = (at: number): PdfPoint => {
    const [across = 0, down = 0] = clockwise.at(at - turn / 90) ?? [];
    return viewport.convertToPdfPoint(across * viewport.width, down * viewport.height) as PdfPoint;
  };
  return { topLeft: corner(0), topRight: corner(1), bottomLeft: corner(3) };
}

/** Recto's words in the form in which pdfjs has a page's own text. `viewport` shows the page as its picture does. */
export function textContentOf({ words, turn }: Layer, viewport: PageViewport): TextContent {
  const items = words.map(({ text, box, line }, at) => {
    const { topLeft, topRight, bottomLeft } = cornersOf(box, turn, viewport);
    const angle = Math.atan2(topRight[1] - topLeft[1], topRight[0] - topLeft[0]);
    const height = distance(topLeft, bottomLeft);
    const cos = height * Math.cos(angle);
    const sin = height * Math.sin(angle);
    const next = words[at + 1];
    const hasEOL = next?.line !== line;
    const isBackward = RIGHT_TO_LEFT.test(text);
    // With its space, a word reaches to the next one, so that a selection has no gaps.
    const end = next && !hasEOL && !isBackward ? cornersOf(next.box, turn, viewport).topLeft : topRight;
    return {
      str: hasEOL ? text : `${text} `,
      dir: isBackward ? "rtl" : "ltr",
      transform: [cos, sin, -sin, cos, topLeft[0] + ASCENT * sin, topLeft[1] - ASCENT * cos],
      width: distance(topLeft, end),
      height,
      fontName: FONT,
      hasEOL,
    };
  });
  return { items, styles: { [FONT]: STYLE }, lang: null };
}
