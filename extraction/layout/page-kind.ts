import { remembered } from "../remembered.ts";
import { foldWords, hasAtLeast } from "../values/text.ts";
import type { Page } from "./model.ts";
import { linesOf } from "./text.ts";

/** What part a page plays at the front of a document. `text` is mostly prose, as an article's first page is. */
export type PageKind = "blank" | "wrapper" | "form" | "cover" | "text";

/** What those who copy, film or pass on a document say on a sheet of their own. */
const WRAPPER = new RegExp(
  [
    "information to users",
    "(?:best|only) (?:quality |available )?cop(?:y|ies)",
    "best quality available",
    "reproduced from (?:the )?(?:microfi|best)",
    "quality of (?:this|the) reproduction",
    "(?:may have|one or more) of the following statements",
    "general disclaimer",
    "document information form",

    "your use of (?:the|this) \\w+ archive",
    "digiti[sz]ed by",
    "intentionally (?:left )?blank|left blank",
    "(?:publication|document) (?:has been|was) withdrawn",
  ].join("|"),
);

const FORM_LABELS = [
  /report documentation/,
  /title and subtitle/,
  /performing org/,
  /supplementary notes/,
  /security class/,
  /subject terms|key words continue/,
  /monitoring agency/,
  /(?:dates|period) covered/,
];

const PROSE_LINES = 12;
const SMALL_WORD = /(?:^| )\p{Ll}/gu;
const IDEOGRAPH = /\p{Lo}/gu;

export const kindOf = remembered((page: Page): PageKind => {
  const lines = linesOf(page);
  const text = foldWords(lines.map((line) => line.text).join(" "));
  if (!hasAtLeast(4, /\p{L}{3}|\p{Lo}/gu, text)) return "blank";
  if (FORM_LABELS.filter((label) => label.test(text)).length >= 3) return "form";
  // A cover may carry such a notice as a stamp. On a wrapper it comes first, or is all there is.
  const notice = text.search(WRAPPER);
  if (notice >= 0 && (notice < 60 || text.length < 200)) return "wrapper";
  const prose = lines.filter((line) => hasAtLeast(4, SMALL_WORD, line.text) || hasAtLeast(26, IDEOGRAPH, line.text));
  return prose.length >= PROSE_LINES ? "text" : "cover";
});
