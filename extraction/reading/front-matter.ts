import type { Page } from "../layout/model.ts";
import { kindOf } from "../layout/page-kind.ts";
import { linesOf } from "../layout/text.ts";
import { median } from "../numbers.ts";
import { findDates } from "../values/dates/dates.ts";
import { foldWords } from "../values/text.ts";
import { ABSTRACT_FIRST, CONTENTS } from "../words/cues.ts";

/** Beside the usual size of a page's type. */
const HEADLINE = 1.15;
const SHORT_LINE = 4;
/** From this share of a page's height on, its text has little room left. */
export const FOOT = 0.8;

export const isFront = (page: Page): boolean => ["cover", "text"].includes(kindOf(page));

const hasLine = (page: Page, wording: RegExp): boolean =>
  linesOf(page).some(({ text }) => wording.test(foldWords(text.slice(0, 60))));

/** An abstract is the last of a document's metadata to be printed, and a form repeats it all. */
const hasAbstract = (pages: Page[]): boolean =>
  pages.some((page) => kindOf(page) === "form" || hasLine(page, ABSTRACT_FIRST));

function hasHeadline(page: Page): boolean {
  const sizes = linesOf(page).map(({ size }) => size);
  const usual = median(sizes);
  return sizes.some((size) => size > HEADLINE * usual);
}

/** A year in the midst of the text is a citation's. */
const isDated = (page: Page): boolean =>
  linesOf(page).some(
    ({ text, words, box }) =>
      (words.length <= SHORT_LINE || Math.abs(box.top / page.height - 0.5) > 0.35) && findDates(text).length > 0,
  );

/** Its text reaches the foot, and so may go on overleaf. */
const isFilled = (page: Page): boolean =>
  linesOf(page).some(({ words, box }) => words.length > 2 * SHORT_LINE && box.top > FOOT * page.height);

/** Whether the pages that have been read from the front leave something to look for on the next. */
export function isMoreToCome(pages: Page[]): boolean {
  const front = pages.filter(isFront);
  const [title] = front;
  const last = pages.at(-1);
  if (!title || !last) return true;
  // What OCR read is doubtful until another page agrees.
  const isSure = title.readFrom === "text";
  if (kindOf(title) === "text") {
    // An article's second page adds its running head, which confirms a plain title and may have the only date.
    return last === title && !(hasHeadline(title) && isDated(title) && hasAbstract([title]));
  }
  // The back of a cover is where a restriction or an imprint stands.
  if (!isSure || front.length < 2 || (hasLine(last, ABSTRACT_FIRST) && isFilled(last))) return true;
  return !(hasAbstract(pages) || pages.some((page) => hasLine(page, CONTENTS)));
}
