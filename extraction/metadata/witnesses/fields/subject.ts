import { isNonEmpty } from "../../../../common/non-empty.ts";
import { readValues, type ParsedValue } from "../../../values/house-form.ts";
import { legibility } from "../../../values/plausibility.ts";
import { joinTexts, similarity, wordCount } from "../../../values/text.ts";
import * as cue from "../../../words/cues.ts";
import { linesWhile, type PageLine, pitch, sizeRatio } from "../../prepared-page.ts";
import { type Candidate, candidateOn } from "../candidate.ts";
import { type Clues, examine } from "../clues.ts";
import { afterHeading, opensSection, RUN_IN } from "../passages.ts";
import type { Landmarks } from "../placing.ts";

const MOST_LINES = 5;

interface List {
  titleText: string;
  keywords: ParsedValue[];
  lines: PageLine[];
}

const CLUES: Clues<List> = {
  for: { "headed as keywords": ({ lines }) => lines.length > 0 },
  against: {
    "repeats-the-title": ({ keywords, titleText }) => similarity(joinTexts(keywords), titleText) > 0.7,
    "unlike-keywords": ({ keywords }) => keywords.some(({ text }) => wordCount(text) > 6 || /[.:] |[[\]]/.test(text)),
    "breaks-off": ({ lines }) => /[,;-]$/.test(lines.at(-1)?.text ?? ""),
    "short-or-illegible": ({ keywords }) => 1 - legibility(joinTexts(keywords)),
  },
  measures: { keywords: ({ keywords }) => keywords.length, lines: ({ lines }) => lines.length },
};

export function keywordsOn({ page, titleText }: Landmarks): Candidate[] {
  return page.lines.flatMap((line) => {
    const rest = afterHeading(line, cue.KEYWORDS_FIRST);
    const isBeside = line.right && line.right.role !== "prose" && line.right.box.left - line.box.right < 6 * line.size;
    const first = rest ? line : isBeside ? line.right : line.below;
    if (rest === undefined || !first) return [];
    const lines = linesWhile(first, "below", continuesList, MOST_LINES);
    const keywords = readValues("subject", lines.map((part) => (part === line ? rest : part.text)).join("\n"));
    return isNonEmpty(keywords)
      ? candidateOn(page.layout, lines, "subject", keywords, examine({ titleText, keywords, lines }, CLUES))
      : [];
  });
}

function continuesList(last: PageLine, next: PageLine): boolean {
  const isCut = /[,;-]$/.test(last.text);
  if (last.text.endsWith(".") || pitch(last, next) > (isCut ? 2.6 : 1.6) || sizeRatio(last, next) < 0.9) return false;
  return !opensSection(next) && !RUN_IN.test(next.text);
}
