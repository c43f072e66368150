import type { Layout, Line, Page, Word } from "./model.ts";

/** Scripts that put no spaces between words. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\u30fc\uff00-\uff65]/u;

/** A page's lines in reading order. */
export const linesOf = (page: Page): Line[] => page.blocks.flatMap((block) => block.lines);

export const wordsOf = (page: Page): Word[] => linesOf(page).flatMap((line) => line.words);

export function pageOf(layout: Layout, number: number): Page | undefined {
  return layout.pages.find((page) => page.number === number);
}

/** The title page is always among a layout's pages. */
export function titlePageOf(layout: Layout): Page {
  const page = pageOf(layout, layout.titlePage);
  if (!page) throw new Error(`The layout lacks its title page, ${layout.titlePage}.`);
  return page;
}

/** Lines as running text, with words that were broken at a line's end made whole. */
export function joinLines(lines: readonly { text: string }[]): string {
  const whole = lines.map((line) => line.text).join("\n");
  return lines.reduce((text, line) => (text && line.text ? joinTwo(text, line.text, whole) : text + line.text), "");
}

/** Blocks as paragraphs, a line each. */
export function textOf(page: Page): string {
  return [...page.blocks.map((block) => joinLines(block.lines)), ...page.stamps.map((line) => line.text)].join("\n");
}

// Halves that nearly always keep their hyphen in English.
const FIRST_HALVES = /^(self|non|well|high|low|cross|half|quasi|long|large|small|real|two|three|open|state|end)$/i;
const SECOND_HALVES =
  /^(based|like|free|specific|dependent|driven|oriented|level|scale|dimensional|order|aware|known|of|the|to|and)$/;

function joinTwo(before: string, after: string, whole: string): string {
  const end = before.slice(-60);
  if (UNSPACED.test(end.slice(-1)) && UNSPACED.test(after.charAt(0))) return before + after;
  if (!/\S[-‐–—/]$/.test(end)) return `${before} ${after}`;
  const first = /([\p{L}-]*\p{L})[-‐]$/u.exec(end)?.[1];
  const second = /^\p{L}[\p{L}-]*/u.exec(after)?.[0];
  return first && second && isBrokenWord(first, second, whole) ? before.slice(0, -1) + after : before + after;
}

/** Whether the hyphen between two halves is only the typesetter's. How the text spells it elsewhere decides first. */
function isBrokenWord(first: string, second: string, whole: string): boolean {
  if (whole.includes(first + second)) return true;
  if (whole.includes(`${first}-${second}`) || `${first}${second}`.includes("-")) return false;
  if (first.length < 2 || FIRST_HALVES.test(first) || SECOND_HALVES.test(second.toLowerCase())) return false;
  const capitals = (half: string): boolean => half === half.toUpperCase();
  // In capitals there is no telling, and titles are seldom hyphenated by the typesetter.
  if (capitals(first)) return capitals(second) && /^(ING|TIONS?|SIONS?|MENTS?|TURES?|TIES|TY|CAL|ED)$/.test(second);
  return /^\p{Ll}/u.test(second);
}
