import { zip } from "es-toolkit";
import { ASCENT, boxOnBaseline } from "../../layout/content.ts";
import type { Page, Word } from "../../layout/model.ts";
import { composePage } from "../../layout/page.ts";
import type { Inventor } from "./words.ts";

const WIDTH = 612;
const HEIGHT = 792;

/** How some text is set. Its column runs from `left` to `right`. */
export interface Typography {
  size: number;
  bold: boolean;
  italic: boolean;
  capitals: boolean;
  align: "left" | "centre" | "right";
  /** From one baseline to the next, in type sizes. */
  pitch: number;
  left: number;
  right: number;
}

/** What a whole document has in common. */
export interface DocumentLook {
  isTyped: boolean;
  isScanned: boolean;
  body: Typography;
}

export type Column = Pick<Typography, "left" | "right">;

/** Sets words on a page, from the top down, as reading a file would find them. A word that starts with ^ is raised, and with * bold. */
export class Setter {
  /** Where the next line starts. */
  top: number;
  readonly #words: Word[] = [];
  readonly #make: Inventor;
  readonly #look: DocumentLook;

  constructor(make: Inventor, look: DocumentLook, top: number) {
    this.#make = make;
    this.#look = look;
    this.top = top;
  }

  /** Leaves between so many lines blank. */
  skip(least: number, most = least): void {
    this.top += this.#make.random.between(least, most) * 1.2 * this.#look.body.size;
  }

  /** Wraps the text in its column, and at each "\n". A "\t" is a wide space. */
  write(text: string, given: Partial<Typography> = {}): void {
    const { isTyped, body } = this.#look;
    const type = { ...body, ...given, ...(isTyped && { size: body.size, bold: false, italic: false }) };
    const letter = type.size * (isTyped || type.capitals ? 0.6 : 0.48);
    const most = Math.floor((type.right - type.left) / letter);
    const wrap = new RegExp(String.raw`\S.{0,${most - 1}}(?=\s|$)(?! \^)|\S+`, "g");
    for (const row of (type.capitals ? text.toUpperCase() : text).match(wrap) ?? []) {
      if (this.top < HEIGHT - 30) this.#setRow(row, type, letter);
      this.top += type.pitch * type.size;
    }
  }

  /** Cells side by side, each in its share of the width. */
  row(cells: ((column: Column) => void)[], shares = cells.map(() => 1 / cells.length)): void {
    const { left, right } = this.#look.body;
    const start = this.top;
    let edge = left;
    let end = start;
    for (const [cell, share] of zip(cells, shares)) {
      this.top = start;
      const next = edge + share * (right - left);
      cell({ left: edge, right: next - 14 });
      edge = next;
      end = Math.max(end, this.top);
    }
    this.top = end;
  }

  #setRow(row: string, type: Typography, letter: number): void {
    const make = this.#make;
    const { isScanned } = this.#look;
    const parts = [...row.matchAll(/(\S+)(\s*)/g)].map(([whole, , space]) => {
      const word = whole.trimEnd();
      const raised = word.startsWith("^");
      const text = word.replace(/^[*^]/, "");
      return {
        text,
        raised,
        isBold: type.bold || word.startsWith("*"),
        width: text.length * letter * (raised ? 0.7 : 1),
        space: space === "\t" ? 0.95 * type.size : 0.6 * letter,
      };
    });
    const room = type.right - type.left - parts.reduce((sum, part) => sum + part.width + part.space, 0);
    let x = type.left + { left: 0, centre: room / 2, right: room }[type.align];
    // OCR guesses each line's size from its letters, and guesses high for short ones.
    const size = type.size * (isScanned ? make.random.between(0.95, row.length < 4 ? 1.3 : 1.06) : 1);
    const baseline = this.top + ASCENT * type.size;
    for (const { text, raised, isBold, width, space } of parts) {
      const own = raised ? 0.7 * size : size;
      const box = boxOnBaseline(x, x + width, baseline - (raised ? 0.35 * size : 0), own);
      const style = {
        size: own,
        bold: isBold && (!isScanned || make.often(0.8)),
        italic: type.italic && !isScanned,
      };
      // OCR takes the full stop of an initial for other signs.
      const read =
        isScanned && make.often(0.06) ? text.replace(/(?<=^\p{Lu})\.$/u, make.pick([",", "°", "‘", ""])) : text;
      const source = isScanned
        ? { confidence: make.random.whole(84, 97) / 100 }
        : { font: `Face-${isBold}-${type.italic}` };
      this.#words.push({ text: read, box, ...style, ...source });
      x += width + space;
    }
  }

  page(number: number): Page {
    const readFrom = this.#look.isScanned ? "ocr" : "text";
    return composePage({
      number,
      width: WIDTH,
      height: HEIGHT,
      turn: 0,
      readFrom,
      words: this.#words,
      stamps: [],
      images: [],
      rules: [],
    });
  }
}

/** Plain running text, between equal margins. */
export function bodyType(size: number, left: number): Typography {
  return { size, bold: false, italic: false, capitals: false, align: "left", pitch: 1.2, left, right: 612 - left };
}
