import { lastOf } from "../../../common/non-empty.ts";
import { runsOf } from "../../lists.ts";
import { median } from "../../numbers.ts";
import { textsOf, UNSPACED_SCRIPT } from "../../values/text.ts";
import { boxOnBaseline, type Glyph } from "../content.ts";
import type { Word } from "../model.ts";

// Distances are in ems, so that they hold for a title and a footnote alike.
/** A gap this much wider than the one between letters is a space. Kerning stays below it. */
const SPACE = 0.13;
/** Letters are never spaced more widely than this. */
const WIDEST_TRACKING = 1.6;
/** A shift of the baseline that makes a superscript or subscript. */
const SHIFT = 0.18;

const COMBINING = new Map(
  Object.entries({
    "`": "\u0300",
    "´": "\u0301",
    ˆ: "\u0302",
    "^": "\u0302",
    "˜": "\u0303",
    "~": "\u0303",
    "¯": "\u0304",
    "˘": "\u0306",
    "˙": "\u0307",
    "¨": "\u0308",
    "˚": "\u030a",
    "˝": "\u030b",
    ˇ: "\u030c",
    "¸": "\u0327",
    "˛": "\u0328",
  }),
);
export const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/u;

/** A glyph, and the gap from the one before it. */
interface SpacedGlyph {
  glyph: Glyph;
  gap: number;
  afterSpace: boolean;
}

/** Groups upright glyphs into words. */
export function findWords(glyphs: Glyph[]): Word[] {
  return findRuns(placeAccents(glyphs)).flatMap(splitRun).map(toWord);
}

/** TeX draws an accent as a character of its own, just before or after the letter that it sits on. */
function placeAccents(glyphs: Glyph[]): Glyph[] {
  const placed = [...glyphs];
  const used = new Set<number>();
  glyphs.forEach((accent, index) => {
    const mark = /^\p{Mn}$/u.test(accent.text) ? accent.text : COMBINING.get(accent.text);
    if (!mark) return;
    const middle = accent.x + accent.width / 2;
    const under = (accent.width > 0 ? [index + 1, index - 1] : [index - 1, index + 1]).find((at) => {
      const letter = glyphs[at];
      if (!letter || COMBINING.has(letter.text) || !/^\p{L}/u.test(letter.text)) return false;
      const reach = letter.width / 2 + (accent.width > 0 ? 0 : 0.1 * letter.style.size);
      return (
        Math.abs(middle - letter.x - letter.width / 2) < reach && Math.abs(letter.y - accent.y) < letter.style.size
      );
    });
    const letter = under === undefined ? undefined : placed[under];
    if (under === undefined || !letter) return;
    placed[under] = { ...letter, text: letter.text.replace("ı", "i").replace("ȷ", "j") + mark };
    used.add(index);
  });
  return placed.filter((_, index) => !used.has(index));
}

/** Stretches of glyphs that were drawn one after the other along one baseline. */
function findRuns(glyphs: Glyph[]): SpacedGlyph[][] {
  const runs: SpacedGlyph[][] = [];
  let run: SpacedGlyph[] = [];
  let afterSpace = false;
  for (const glyph of glyphs) {
    if (glyph.text === " ") {
      afterSpace = true;
      continue;
    }
    const last = run.at(-1)?.glyph;
    if (last && isOverprint(last, glyph)) continue;
    const gap = last ? gapBetween(last, glyph) : 0;
    if (!last || gap > WIDEST_TRACKING || gap < -0.5 || leavesBaseline(last, glyph)) {
      run = [];
      runs.push(run);
    }
    run.push({ glyph, gap: run.length > 0 ? gap : 0, afterSpace });
    afterSpace = false;
  }
  return runs;
}

/** Some programs make bold by drawing each letter twice. */
function isOverprint(last: Glyph, next: Glyph): boolean {
  return last.text === next.text && Math.hypot(next.x - last.x, next.y - last.y) < 0.25 * last.width;
}

function gapBetween(last: Glyph, next: Glyph): number {
  const size = Math.max(last.style.size, next.style.size);
  const backwards = next.x < last.x && RIGHT_TO_LEFT.test(last.text) && RIGHT_TO_LEFT.test(next.text);
  return (backwards ? last.x - next.x - next.width : next.x - last.x - last.width) / size;
}

function leavesBaseline(last: Glyph, next: Glyph): boolean {
  const small = Math.min(last.style.size, next.style.size);
  const large = Math.max(last.style.size, next.style.size);
  const shift = Math.abs(last.y - next.y) / large;
  // The lowered letters of a logo such as TeX's keep their size, and stay in their word.
  return shift > (small < 0.9 * large ? SHIFT : 2 * SHIFT);
}

/**
 * Cuts a run at its spaces. In letter-spaced text every gap is wide, so a space is measured from the usual gap:
 *
 *     A N N U A L   R E P O R T
 *      ^ tracking ^^^ tracking + SPACE
 */
function splitRun(run: SpacedGlyph[]): Glyph[][] {
  const tracking = trackingOf(run);
  // Where the letters were spaced with the space bar, a typed space tells nothing.
  const typedApart = tracking > 0 && run.filter((step) => step.afterSpace).length > 0.7 * run.length;
  const words = runsOf(run, (word, { glyph, gap, afterSpace }) => {
    const unspaced = UNSPACED_SCRIPT.test(glyph.text) && UNSPACED_SCRIPT.test(lastOf(word).glyph.text);
    const space = unspaced ? gap > 1.1 : gap > 1.25 * tracking + SPACE || (afterSpace && !typedApart && gap > -0.1);
    return !space;
  });
  return words.map((word) => word.map(({ glyph }) => glyph));
}

/** The usual gap between letters, where it is wide enough to pass for a space. */
function trackingOf(run: SpacedGlyph[]): number {
  const gaps = run.slice(1).map((step) => step.gap);
  if (gaps.filter((gap) => gap > SPACE / 2).length < 0.8 * gaps.length) return 0;
  const letters = run.filter(({ glyph }) => /\p{L}/u.test(glyph.text)).length;
  return letters >= 4 && letters > 0.6 * run.length ? median(gaps) : 0;
}

function toWord(glyphs: Glyph[]): Word {
  // The largest letter sets the size, so that small capitals count at their full size.
  const main = glyphs.reduce((best, glyph) => (glyph.style.size > best.style.size ? glyph : best));
  const middle = glyphs[(glyphs.length - 1) >> 1] ?? main;
  let left = Infinity;
  let right = -Infinity;
  for (const { x, width } of glyphs) {
    left = Math.min(left, x);
    right = Math.max(right, x + width);
  }
  const { size } = main.style;
  const { bold, italic, font } = middle.style;
  const word: Word = { text: spell(glyphs), box: boxOnBaseline(left, right, main.y, size), size, bold, italic };
  if (font) word.font = font;
  return word;
}

function spell(glyphs: Glyph[]): string {
  const drawn = textsOf(glyphs).join("");
  const text = RIGHT_TO_LEFT.test(drawn) ? spellRightToLeft(glyphs) : drawn;
  // Ligatures, Arabic letter shapes and radicals that stand in for ideographs. Full NFKC would also flatten "²".
  return text.replace(/[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fdf]/g, (form) => form.normalize("NFKC")).normalize("NFC");
}

const MIRRORED: Record<string, string> = { "(": ")", ")": "(", "[": "]", "]": "[" };

/** Letters are read from the right, but numbers and Latin letters among them from the left. */
function spellRightToLeft(glyphs: Glyph[]): string {
  const text = glyphs
    .toSorted((a, b) => b.x - a.x)
    .map((glyph) => MIRRORED[glyph.text] ?? glyph.text)
    .join("");
  return text.replace(/[\p{Nd}\p{sc=Latin}]+(?:[.,/:-][\p{Nd}\p{sc=Latin}]+)*/gu, (part) =>
    [...part].reverse().join(""),
  );
}
