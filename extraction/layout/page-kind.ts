import { remembered } from "../remembered.ts";
import { countOf, foldWords, joinTexts } from "../values/text.ts";
import { anyOf, wordsOf } from "../words/lists.ts";
import type { Page } from "./model.ts";
import { linesOf } from "./text.ts";

/** What part a page plays at the front of a document. `text` is mostly prose, as an article's first page is. */
export type PageKind = "blank" | "wrapper" | "form" | "cover" | "text";

const WRAPPER = new RegExp(anyOf("wrapper"));
const FORM_LABELS = [...wordsOf("form labels")].map((label) => new RegExp(label));

const PROSE_LINES = 12;
const SMALL_WORD = /(?:^| )\p{Ll}/gu;
const IDEOGRAPH = /\p{Lo}/gu;

export const kindOf = remembered((page: Page): PageKind => {
  const lines = linesOf(page);
  const text = foldWords(joinTexts(lines));
  if (countOf(text, /\p{L}{3}|\p{Lo}/gu) < 4) return "blank";
  if (FORM_LABELS.filter((label) => label.test(text)).length >= 3) return "form";
  // A cover may carry such a notice as a stamp. On a wrapper it comes first, or is all there is.
  const notice = text.search(WRAPPER);
  if (notice >= 0 && (notice < 60 || text.length < 200)) return "wrapper";
  const prose = lines.filter((line) => countOf(line.text, SMALL_WORD) >= 4 || countOf(line.text, IDEOGRAPH) >= 26);
  return prose.length >= PROSE_LINES ? "text" : "cover";
});
