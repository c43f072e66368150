import { sumBy } from "es-toolkit";
import { isNonEmpty, lastOf, mapNonEmpty } from "../../common/non-empty.ts";
import { pairsOf, runsOf } from "../lists.ts";
import { median, round } from "../numbers.ts";
import { UNSPACED_SCRIPT } from "../values/text.ts";
import { baselineOf, boxOnBaseline } from "./content.ts";
import { boxAround, centreX, centreY, heightOf, overlapY, roundBox, union, widthOf } from "./geometry.ts";
import { RIGHT_TO_LEFT } from "./glyphs/words.ts";
import type { Box, Line, Word } from "./model.ts";

// Distances are in ems.
/** No space between words is wider than this. */
const WIDEST_SPACE = 3;
/** A gap this wide ends a line, if it is also `ODD_SPACE` times the line's usual space. */
const WIDE_GAP = 1.2;
const ODD_SPACE = 3.2;
/** The narrowest gutter between columns. It needs `GUTTER_ROWS` rows nearby that start where the gap ends. */
const NARROWEST_GUTTER = 0.65;
const GUTTER_ROWS = 3;
/** A superscript may stand this far from its word, behind an icon. */
const ICON_GAP = 1.6;
/** Words closer than this are printed without a space between them. */
const TOUCHING = 0.1;

/** In words. Rows that have ended are set aside only now and then, since that means going through them all. */
const CLOSE_ROWS_EVERY = 64;

const LIST_MARK = /^(\(?(\d{1,2}(\.\d{1,2})*[a-z]?|[a-z]|[IVX]+\.)[.)]?|[•·▪■–*-])$/;
const FOOTNOTE_SIGNS = /(?<=[\p{L}.,])[∗†‡§¶⋆✉¹²³⁰⁴-⁹][∗*†‡§¶⋆✉¹²³⁰⁴-⁹,]*$/u;

/** Groups words into lines: first into rows along a baseline, which are then cut where a column ends. */
export function findLines(words: Word[], rules: Box[]): Line[] {
  const rows = findRows(words);
  const uprights = rules.filter((rule) => heightOf(rule) > widthOf(rule));
  return rows.flatMap((row) => cutRow(row, rows, uprights)).map(toLine);
}

interface WordRow {
  words: Word[];
  /** The last word of full size. A row is followed word by word, so that it may slope as on a scan. */
  guide: Word;
  right: number;
}

function findRows(words: Word[]): Word[][] {
  const rows: WordRow[] = [];
  let open: WordRow[] = [];
  words
    .toSorted((a, b) => a.box.left - b.box.left || a.box.top - b.box.top)
    .forEach((word, index) => {
      if (index % CLOSE_ROWS_EVERY === 0)
        open = open.filter((row) => word.box.left - row.right < 2 * WIDEST_SPACE * row.guide.size);
      const row = bestRow(word, open);
      if (!row) {
        const started = { words: [word], guide: word, right: word.box.right };
        rows.push(started);
        open.push(started);
      } else if (!isShadow(word, row.words.at(-1))) {
        row.words.push(word);
        row.right = Math.max(row.right, word.box.right);
        if (word.size > 0.85 * row.guide.size || Math.abs(rise(word, row.guide)) < 0.1) row.guide = word;
      }
    });
  return rows.map((row) => row.words);
}

function bestRow(word: Word, rows: WordRow[]): WordRow | undefined {
  let best: WordRow | undefined;
  let least = Infinity;
  for (const row of rows) {
    const { guide } = row;
    if (guide.box.top > word.box.bottom || guide.box.bottom < word.box.top) continue;
    const small = Math.min(word.size, guide.size);
    const large = Math.max(word.size, guide.size);
    const gap = (word.box.left - row.right) / large;
    const shift = Math.abs(baselineOf(word) - baselineOf(guide)) / large;
    // Only a superscript or subscript may leave the baseline far, and it stays close to its word.
    const isNear = gap < (word.size < guide.size && word.text.length < 6 ? ICON_GAP : 0.5);
    const allowed = isNear && small > 0.4 * large && small < 0.9 * large ? 0.6 : (0.4 * small) / large;
    if (gap > WIDEST_SPACE || shift > allowed || overlapY(word.box, guide.box) < 0.3 * small) continue;
    const cost = shift + Math.abs(gap) / 10;
    if (cost < least) {
      best = row;
      least = cost;
    }
  }
  return best;
}

/** The same word drawn again, for a shadow or a bolder look. */
function isShadow(word: Word, last: Word | undefined): boolean {
  return word.text === last?.text && word.box.left - last.box.left < 0.3 * widthOf(last.box);
}

/** How far a word stands above another's baseline, in that one's ems. */
const rise = (word: Word, other: Word): number => (baselineOf(other) - baselineOf(word)) / other.size;

function cutRow(row: Word[], rows: Word[][], uprights: Box[]): Word[][] {
  const gaps = pairsOf(row).map(([last, next]) => next.box.left - last.box.right);
  const spaces = gaps.filter((gap) => gap > 0.5);
  const usualSpace = spaces.length > 1 ? median(spaces) : undefined;
  return runsOf(row, (line, word) => {
    const last = lastOf(line);
    const gap = word.box.left - last.box.right;
    const size = Math.max(last.size, word.size);
    // Among few words no space is usual. Half a letter stands in, which is generous enough for a typewriter.
    const usual = usualSpace ?? (0.8 * widthOf(last.box)) / last.text.length;
    const afterMark = line.length === 1 && LIST_MARK.test(last.text);
    const ends =
      uprights.some((rule) => parts(rule, last, word)) ||
      isOtherType(last, word) ||
      (!afterMark && !isRaised(word, last) && gap > NARROWEST_GUTTER * size && endsColumn(last, word, usual, rows));
    return !ends;
  });
}

/** Small print that happens to stand beside a heading. Marks, and the rest of a word after a large initial, are shorter. */
function isOtherType(last: Word, next: Word): boolean {
  const small = last.size < next.size ? last : next;
  const large = small === last ? next : last;
  const isApart = next.box.left - last.box.right > small.size / 2;
  const isSmallPrint = small.size < 0.55 * large.size && small.text.length > 6 && /\p{L}{3}/u.test(small.text);
  return isSmallPrint && large.text.length > 2 && isApart;
}

function parts(rule: Box, last: Word, next: Word): boolean {
  const x = centreX(rule);
  const y = centreY(next.box);
  return x > last.box.right - 1 && x < next.box.left + 1 && rule.top < y && rule.bottom > y;
}

function endsColumn(last: Word, next: Word, usualSpace: number, rows: Word[][]): boolean {
  const gap = next.box.left - last.box.right;
  const small = Math.min(last.size, next.size);
  const large = Math.max(last.size, next.size);
  if (gap > WIDE_GAP * large && (gap > ODD_SPACE * usualSpace || small < 0.75 * large)) return true;
  return gap > 1.3 * usualSpace && isGutter(next, rows);
}

/**
 * A narrow gap is a gutter when the rows around leave it white too, and start again at the same place:
 *
 *     the end of a line   and another column
 *     and of the next.    next ...
 *     A third one ends    GUTTER_ROWS in all
 */
function isGutter(next: Word, rows: Word[][]): boolean {
  const edge = next.box.left;
  const white = edge - 0.9 * NARROWEST_GUTTER * next.size;
  let aligned = 0;
  let crossing = 0;
  for (const row of rows) {
    const word = row.find((each) => each.box.right > white);
    if (!word || word === next || Math.abs(word.box.top - next.box.top) > 6 * next.size) continue;
    if (Math.abs(word.box.left - edge) < 0.25 * next.size) aligned++;
    else if (word.box.left < edge) crossing++;
  }
  return aligned >= GUTTER_ROWS && aligned > crossing;
}

/** Makes a line of words that are given from left to right. */
export function toLine(row: Word[]): Line {
  const main = typicalWord(row);
  const words = main ? inReadingOrder(joinTouching(withRaisedMarked(row, main))) : [];
  if (!main || !isNonEmpty(words)) throw new Error("A line needs a word.");
  const body = words.filter((word) => !word.raised);
  const share = (has: (word: Word) => boolean): number => letters(body.filter(has)) / letters(body);
  const { left, right } = boxAround(words);
  return {
    text: spell(words),
    box: roundBox(boxOnBaseline(left, right, baselineOf(main), main.size)),
    size: round(main.size),
    bold: share((word) => word.bold) > 0.5,
    italic: share((word) => word.italic) > 0.5,
    ...(main.font && { font: main.font }),
    words: mapNonEmpty(words, (word) => ({ ...word, box: roundBox(word.box), size: round(word.size) })),
  };
}

const letters = (words: Pick<Word, "text">[]): number => sumBy(words, (word) => word.text.length);

/** The word whose size most of the line's characters have. */
function typicalWord(words: Word[]): Word | undefined {
  // A raised number, such as an author's ORCID, may be longer than the name that it follows.
  const worded = words.filter(({ text }) => /\p{L}/u.test(text));
  const counted = letters(worded) > 5 ? worded : words;
  let rest = letters(counted) / 2;
  for (const word of counted.toSorted((a, b) => b.size - a.size)) {
    rest -= word.text.length;
    if (rest <= 0) return word;
  }
  return undefined;
}

function withRaisedMarked(row: Word[], main: Word): Word[] {
  const marked: Word[] = [];
  let neighbour = main;
  for (const word of row) {
    marked.push(...markRaised(word, neighbour));
    if (word.size >= 0.9 * main.size) neighbour = word;
  }
  return marked;
}

const isRaised = (word: Word, neighbour: Word): boolean =>
  word.size < 0.9 * neighbour.size && rise(word, neighbour) > 0.18;

function markRaised(word: Word, neighbour: Word): Word[] {
  if (isRaised(word, neighbour)) return [{ ...word, raised: true }];
  const signs = FOOTNOTE_SIGNS.exec(word.text);
  if (!signs || signs.index < 3) return [word];
  const cut = word.box.left + (widthOf(word.box) * signs.index) / word.text.length;
  return [
    { ...word, text: word.text.slice(0, signs.index), box: { ...word.box, right: cut } },
    { ...word, text: signs[0], box: { ...word.box, left: cut }, raised: true },
  ];
}

/** Parts of one word that were drawn apart: a subscript, or letters out of order. */
function joinTouching(words: Word[]): Word[] {
  const joined: Word[] = [];
  for (const word of words) {
    const last = joined.at(-1);
    const gap = last ? (word.box.left - last.box.right) / Math.max(last.size, word.size) : Infinity;
    if (last && gap < TOUCHING && last.raised === word.raised && word.confidence === undefined) {
      const text = RIGHT_TO_LEFT.test(word.text) ? word.text + last.text : last.text + word.text;
      const larger = word.size > last.size ? word : last;
      const { left, right } = union([last.box, word.box]);
      joined[joined.length - 1] = { ...larger, text, box: { ...larger.box, left, right } };
    } else joined.push(word);
  }
  return joined;
}

/** A line that is mostly Arabic or Hebrew runs from the right, and a phrase in the other direction keeps its own. */
export function inReadingOrder<Item extends Pick<Word, "text">>(words: Item[]): Item[] {
  const fromRight = (word: Item): boolean => RIGHT_TO_LEFT.test(word.text);
  if (!words.some(fromRight)) return words;
  const backwards = letters(words.filter(fromRight)) > letters(words) / 2;
  const against = (word: Item): boolean => /\p{L}/u.test(word.text) && fromRight(word) !== backwards;
  const phrases = runsOf(backwards ? words.toReversed() : words, ([first], word) => against(first) && against(word));
  return phrases.flatMap((phrase) => phrase.toReversed());
}

function spell(words: Word[]): string {
  let text = "";
  words.forEach((word, index) => {
    const last = words[index - 1];
    const touches = last !== undefined && Math.abs(word.box.left - last.box.right) < TOUCHING * last.size;
    if (word.raised) {
      // An ordinal's ending is part of its word, not a mark.
      if (touches && /\d$/.test(text) && /^(st|nd|rd|th|e|er|re|ème)$/.test(word.text)) text += word.text;
    } else {
      const closes = last?.raised && /^[,.;:)]/.test(word.text);
      const unspaced =
        word.text.length === 1 && UNSPACED_SCRIPT.test(word.text) && UNSPACED_SCRIPT.test(text.slice(-1));
      text += text === "" || closes || unspaced ? word.text : ` ${word.text}`;
    }
  });
  return text;
}
