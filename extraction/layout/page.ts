import { maxBy } from "es-toolkit";
import { mapNonEmpty } from "../../common/non-empty.ts";
import { round } from "../numbers.ts";
import { findBlocks } from "./blocks.ts";
import type { Content, Glyph } from "./content.ts";
import { roundBox, turnBox, turnPoint, turnSize } from "./geometry.ts";
import { mendHiddenText } from "./glyphs/hidden-text.ts";
import { watermarksIn } from "./glyphs/watermarks.ts";
import { findWords } from "./glyphs/words.ts";
import { findLineNumbers } from "./line-numbers.ts";
import { findLines } from "./lines.ts";
import type { Line, Page, Word } from "./model.ts";
import { inReadingOrder } from "./reading-order.ts";

const TURNS = [0, 90, 180, 270] as const;

/** A page whose words are known, from its text or from OCR. */
export type PageOfWords = Omit<Page, "blocks"> & { words: Word[] };

/** Words become lines, lines become blocks, and blocks get their order. */
export function composePage({ words, ...page }: PageOfWords): Page {
  const frame = { pageWidth: page.width, rules: page.rules, scanned: page.readFrom !== "text" };
  const lineNumbers = findLineNumbers(words);
  const text = words.filter((word) => !lineNumbers.has(word));
  return {
    ...page,
    width: round(page.width),
    height: round(page.height),
    blocks: inReadingOrder(findBlocks(findLines(text, page.rules), frame), page.rules),
    stamps: [...page.stamps, ...findLines([...lineNumbers], [])],
    images: page.images.map(roundBox),
    rules: page.rules.map(roundBox),
  };
}

/** The page as its own text has it, turned so that most of that text stands upright. */
export function pageFromContent(number: number, content: Content): Page {
  const level = content.glyphs.filter((glyph) => !glyph.slanted);
  const facing = (turn: Page["turn"]): Glyph[] => level.filter((glyph) => glyph.turn === turn);
  // A page stays as it is displayed unless far more of its text runs another way.
  const turn = maxBy(TURNS, (each) => facing(each).length * (each === 0 ? 3 : 1));
  const scanned = content.hidden && content.images.length > 0;
  const words = wordsFacing(facing(turn), turn, content);
  return composePage({
    number,
    ...turnSize(content, turn),
    turn,
    readFrom: scanned ? "hidden-text" : "text",
    words: scanned ? mendHiddenText(words) : words,
    stamps: [
      ...TURNS.filter((other) => other !== turn).flatMap((other) => stampsFacing(facing(other), other, turn, content)),
      ...watermarksIn(content, turn),
    ],
    images: content.images.map((box) => turnBox(box, turn, content)),
    rules: content.rules.map((box) => turnBox(box, turn, content)),
  });
}

function wordsFacing(glyphs: Glyph[], turn: Page["turn"], content: Content): Word[] {
  if (turn === 0) return findWords(glyphs);
  const turned = glyphs.map((glyph) => {
    const [x, y] = turnPoint(glyph.x, glyph.y, turn, content);
    return { ...glyph, x, y };
  });
  return findWords(turned);
}

/** Reads text that runs another way than the page's, and places it on the upright page. */
function stampsFacing(glyphs: Glyph[], own: Page["turn"], turn: Page["turn"], content: Content): Line[] {
  const back = ((turn - own + 360) % 360) as Page["turn"];
  const place = <Item extends Word | Line>(item: Item): Item => ({
    ...item,
    box: roundBox(turnBox(item.box, back, turnSize(content, own))),
  });
  return findLines(wordsFacing(glyphs, own, content), []).map((line) => ({
    ...place(line),
    words: mapNonEmpty(line.words, place),
  }));
}
