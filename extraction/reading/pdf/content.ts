import type { PDFPageProxy } from "pdfjs-dist";
import type { Content, Glyph } from "../../layout/content.ts";
import { heightOf, shareWithin, widthOf } from "../../layout/geometry.ts";
import type { Box } from "../../layout/model.ts";
import { tidyRules } from "../../layout/rules.ts";
import { withMeasuredSizes } from "./bitmap-fonts.ts";
import type { PdfFont } from "./fonts.ts";
import { inHiddenLayers, type Layers } from "./layers.ts";
import { boxOf, hasCurves, rulesOf } from "./paths.ts";
import { pdfjs } from "./pdfjs.ts";
import { IDENTITY, type Matrix, multiply, newPen, type Pen, type ShownGlyph, write } from "./pen.ts";
import { type Faintness, isWhite, withoutUnseen } from "./unseen.ts";

const { OPS } = pdfjs;
const FILL = 0;
const INVISIBLE_MODES = new Set([3, 7]);
/** In points. Anything smaller is an ornament, or a letter drawn as a picture. */
const SMALLEST_IMAGE = 12;

/** A shading fills whatever is clipped, which is not followed. */
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** Operators that may stand between an image's placing and its drawing. */
const PREPARES = new Set<number>([
  OPS.dependency,
  OPS.setGState,
  OPS.setFillRGBColor,
  OPS.setStrokeRGBColor,
  OPS.setRenderingIntent,
  OPS.beginMarkedContent,
  OPS.beginMarkedContentProps,
  OPS.endMarkedContent,
]);

/**
 * Follows a page's drawing operators. One pass gives each glyph's exact place, font and visibility, and the images and
 * rules. pdfjs's text content would be a second pass, and gives only the width of a whole phrase.
 */
export async function readContent(page: PDFPageProxy, layers: () => Promise<Layers>): Promise<Content> {
  const { fnArray, argsArray } = await page.getOperatorList();
  const viewport = page.getViewport({ scale: 1 });
  const fonts = await loadFonts(page, fnArray, argsArray);
  const collector = new PageContentCollector(viewport.transform as unknown as Matrix, fonts);
  const switchedOff = await inHiddenLayers(fnArray, argsArray, layers);
  fnArray.forEach((operator, index) => collector.apply(operator, argsArray[index], switchedOff.has(index)));
  collector.apply(OPS.restore, []);

  const { width, height } = viewport;
  const whole = { left: 0, top: 0, right: width, bottom: height };
  const shows = ({ text, x, y, style }: Glyph): boolean =>
    text !== "" && style.size > 0 && x >= -1 && x <= width + 1 && y >= -1 && y <= height + 1;
  const hidden = Math.max(collector.hidden, collector.glyphsUnder(whole)) > collector.glyphs.length / 2;
  const seen = hidden
    ? collector.glyphs
    : withoutUnseen(collector.glyphs, collector.faint, collector.grounds, collector.images);
  return {
    width,
    height,
    glyphs: withMeasuredSizes(seen).filter(shows),
    hidden,
    images: collector.images.filter((image) => shareWithin(image, whole) > 0),
    rules: tidyRules(collector.rules.filter((rule) => rule.right > 0 && rule.left < width)),
    shapes: collector.shapes,
  };
}

async function loadFonts(page: PDFPageProxy, operators: number[], args: unknown[][]): Promise<Map<string, PdfFont>> {
  const fonts = new Map<string, PdfFont>();
  for (const [index, operator] of operators.entries()) {
    if (operator !== OPS.dependency) continue;
    for (const id of (args[index] ?? []) as string[]) {
      if (fonts.has(id) || !/_f\w+$/.test(id)) continue;
      const font: unknown = await new Promise((resolve) => page.commonObjs.get(id, resolve));
      // A font that failed to load is its error message.
      fonts.set(id, typeof font === "object" && font ? font : {});
    }
  }
  return fonts;
}

class PageContentCollector {
  readonly glyphs: Glyph[] = [];
  readonly images: Box[] = [];
  readonly rules: Box[] = [];
  /** Shapes filled with a colour, on which white text shows. */
  readonly grounds: Box[] = [];
  readonly faint = new Map<Glyph, Faintness>();
  /** The number of glyphs that cannot be seen. */
  hidden = 0;
  shapes = 0;
  /** For each image, how many glyphs had been drawn before it. */
  readonly #drawnBefore = new Map<Box, number>();
  readonly #page: Matrix;
  readonly #fonts: Map<string, PdfFont>;
  readonly #saved: Pen[] = [];
  #pen: Pen;
  #justPlaced = false;

  constructor(page: Matrix, fonts: Map<string, PdfFont>) {
    this.#page = page;
    this.#fonts = fonts;
    this.#pen = newPen(page);
  }

  apply(operator: number, args: unknown[], switchedOff = false): void {
    if (operator === OPS.showText) this.#show(args[0] as ShownGlyph[], switchedOff);
    else if (operator === OPS.setFillRGBColor) this.#pen.fillsWhite = isWhite(String(args[0]));
    else if (operator === OPS.setFillColorN) this.#pen.fillsWhite = false;
    else if (operator === OPS.shadingFill) this.grounds.push(EVERYWHERE);
    else if (operator === OPS.constructPath) this.#draw(args);
    else if (!this.#setText(operator, args)) this.#setSpace(operator, args);
    if (!PREPARES.has(operator)) this.#justPlaced = operator === OPS.transform;
  }

  /** The number of glyphs that a picture of the whole page was drawn over. */
  glyphsUnder(page: Box): number {
    const cover = this.images.findLast((image) => shareWithin(page, image) > 0.8);
    return (cover && this.#drawnBefore.get(cover)) ?? 0;
  }

  #show(shown: ShownGlyph[], switchedOff: boolean): void {
    const { mode, fillsWhite, fillAlpha } = this.#pen;
    const glyphs = write(this.#pen, shown);
    const isInvisible = switchedOff || INVISIBLE_MODES.has(mode) || (mode === FILL && fillAlpha === 0);
    if (isInvisible) this.hidden += glyphs.length;
    for (const glyph of glyphs) {
      this.glyphs.push(glyph);
      if (isInvisible || (mode === FILL && fillsWhite)) this.faint.set(glyph, isInvisible ? "invisible" : "white");
    }
  }

  #draw(args: unknown[]): void {
    const [paint, [path], bounds] = args as [number, [Float32Array | null], Float32Array | null];
    if (!path || paint === OPS.endPath) return;
    if (bounds && paint !== OPS.stroke && !this.#pen.fillsWhite)
      this.grounds.push(boxOf([...bounds], this.#pen.matrix));
    if (hasCurves(path)) this.shapes++;
    else this.rules.push(...rulesOf(path, this.#pen.matrix, paint !== OPS.fill && paint !== OPS.eoFill));
  }

  #setSpace(operator: number, args: unknown[]): void {
    const pen = this.#pen;
    switch (operator) {
      case OPS.save:
        this.#saved.push({ ...pen });
        break;
      case OPS.transform:
        pen.matrix = multiply(pen.matrix, args as unknown as Matrix);
        break;
      case OPS.paintFormXObjectBegin:
        this.#saved.push({ ...pen });
        pen.matrix = multiply(pen.matrix, (args[0] as Matrix | null) ?? IDENTITY);
        break;
      case OPS.beginAnnotation:
        this.#saved.push(pen);
        this.#pen = newPen(multiply(multiply(this.#page, args[2] as Matrix), args[3] as Matrix));
        break;
      case OPS.restore:
      case OPS.paintFormXObjectEnd:
      case OPS.endAnnotation:
        // The PDF is opened so that pdfjs drops images rather than decode them. What remains of one is a space that
        // was set up and then left with nothing drawn in it.
        if (this.#justPlaced) this.#placeImage();
        this.#pen = this.#saved.pop() ?? pen;
    }
  }

  #placeImage(): void {
    const box = boxOf([0, 0, 1, 0, 1, 1, 0, 1], this.#pen.matrix);
    this.#drawnBefore.set(box, this.glyphs.length);
    if (Math.min(widthOf(box), heightOf(box)) >= SMALLEST_IMAGE) this.images.push(box);
    else if (Math.max(widthOf(box), heightOf(box)) >= SMALLEST_IMAGE) {
      // Some programs draw a rule as a stretched pixel, and some cut a scan into strips.
      (Math.min(widthOf(box), heightOf(box)) < 3 ? this.rules : this.images).push(box);
    } else this.shapes++;
  }

  #setText(operator: number, args: unknown[] | null): boolean {
    const pen = this.#pen;
    const [first = 0, second = 0] = (args ?? []) as number[];
    switch (operator) {
      case OPS.beginText:
        return this.#startLine(IDENTITY);
      case OPS.setTextMatrix:
        return this.#startLine(args?.[0] as Matrix);
      case OPS.setLeadingMoveText:
        pen.leading = -second;
        return this.#startLine(multiply(pen.lineMatrix, [1, 0, 0, 1, first, second]));
      case OPS.moveText:
        return this.#startLine(multiply(pen.lineMatrix, [1, 0, 0, 1, first, second]));
      case OPS.nextLine:
        return this.#startLine(multiply(pen.lineMatrix, [1, 0, 0, 1, 0, -pen.leading]));
      case OPS.setFont:
        pen.font = this.#fonts.get(String(first)) ?? {};
        pen.fontSize = second;
        return true;
      case OPS.setGState:
        for (const [key, value] of (args?.[0] ?? []) as [string, unknown[]][]) {
          if (key === "Font") this.#setText(OPS.setFont, value);
          if (key === "ca") pen.fillAlpha = Number(value);
        }
        return true;
      case OPS.setHScale:
        pen.stretch = first / 100;
        return true;
      default: {
        const setting = SETTINGS.get(operator);
        if (setting) pen[setting] = first;
        return setting !== undefined;
      }
    }
  }

  #startLine(matrix: Matrix): true {
    this.#pen.lineMatrix = matrix;
    this.#pen.advance = 0;
    return true;
  }
}

const SETTINGS = new Map<number, "charSpacing" | "wordSpacing" | "leading" | "rise" | "mode">([
  [OPS.setCharSpacing, "charSpacing"],
  [OPS.setWordSpacing, "wordSpacing"],
  [OPS.setLeading, "leading"],
  [OPS.setTextRise, "rise"],
  [OPS.setTextRenderingMode, "mode"],
]);
