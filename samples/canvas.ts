import { createRequire } from "node:module";

export const WIDTH = 595;
export const HEIGHT = 842;

export type Font =
  | `Helvetica${"" | "-Bold" | "-Oblique"}`
  | `Times-${"Roman" | "Bold" | "Italic"}`
  | `Courier${"" | "-Bold"}`;

export interface Type {
  font: Font;
  size: number;
  colour: string;
}

export interface Frame {
  x: number;
  y: number;
  width: number;
  align?: "left" | "center" | "right" | "justify";
}

export interface Canvas {
  readonly pdf: PDFKit.PDFDocument;
  paint(colour: string): void;
  rule(frame: Frame, colour: string, thickness?: number): void;
  /** Returns the position below the last line. */
  write(text: string, type: Type, frame: Frame): number;
}

/** All that PDF's built-in fonts can print. */
const WESTERN = /^[\n -~\u00a0-\u00ff‘’“”–—•…€ŒœŠšŽž]*$/;

function fontFor(text: string, font: Font): string {
  if (WESTERN.test(text)) return font;
  const weight = font.endsWith("Bold") ? "Bold" : "Regular";
  return createRequire(import.meta.url).resolve(`pdfjs-dist/standard_fonts/LiberationSans-${weight}.ttf`);
}

export function canvasOf(pdf: PDFKit.PDFDocument): Canvas {
  return {
    pdf,
    paint(colour) {
      pdf.rect(0, 0, WIDTH, HEIGHT).fill(colour);
    },
    rule({ x, y, width }, colour, thickness = 0.75) {
      pdf.rect(x, y, width, thickness).fill(colour);
    },
    write(text, { font, size, colour }, { x, y, width, align }) {
      pdf.font(fontFor(text, font)).fontSize(size).fillColor(colour);
      const leading = size * (size > 18 ? 1.2 : 1.4);
      pdf.text(text, x, y, { width, align, lineGap: leading - pdf.currentLineHeight(true) });
      return pdf.y;
    },
  };
}

/** Starts a smooth path through points. */
export function curveThrough(pdf: PDFKit.PDFDocument, points: [number, number][]): PDFKit.PDFDocument {
  for (const [index, [x, y]] of points.entries()) {
    if (index === 0) pdf.moveTo(x, y);
    const [nextX, nextY] = points[index + 1] ?? [x, y];
    pdf.quadraticCurveTo(x, y, (x + nextX) / 2, (y + nextY) / 2);
  }
  return pdf;
}

/** The small print at the foot of every cover. */
export function writeDisclaimer(canvas: Canvas, colour: string): void {
  canvas.write(
    "A made-up sample for Recto. Its people, places and findings are fictitious.",
    { font: "Helvetica", size: 7, colour },
    { x: 60, y: HEIGHT - 24, width: WIDTH - 120, align: "center" },
  );
}
