import { isNonEmpty, lastOf, type NonEmpty } from "../../../../common/non-empty.ts";
import { plausibility } from "../../../values/plausibility.ts";
import { wordCount } from "../../../values/text.ts";
import { isSetAsOne, linesWhile, type PageLine, pitch, type PreparedPage } from "../../prepared-page.ts";
import { type Candidate, candidateOn } from "../candidate.ts";
import { type Clues, examine } from "../clues.ts";
import { isTranslation, joinTitle } from "./title-lines.ts";

interface Translation {
  title: NonEmpty<PageLine>;
  lines: NonEmpty<PageLine>;
  text: string;
}

const CLUES: Clues<Translation> = {
  for: {
    "in another language, under the title": ({ title, lines }) => lines[0].above === title.at(-1),
    "as long as the title": ({ title, text }) => {
      const lengths = [wordCount(joinTitle(title)), wordCount(text)];
      return Math.min(...lengths) / Math.max(...lengths);
    },
    "set like a title": ({ title, lines }) => Math.min(1, lines[0].size / title[0].size),
  },
  against: { "unlike-a-title": ({ text }) => 1 - plausibility("title", text) },
  measures: { distance: ({ title, lines }) => pitch(lastOf(title), lines[0]) },
};

/** The title again in another language, printed under it. */
export function translationsOn(page: PreparedPage, title: readonly PageLine[]): Candidate[] {
  const first = title.at(-1)?.below;
  if (!isNonEmpty(title) || first?.role !== "text") return [];
  const lines = linesWhile(first, "below", (last, next) => next.role === "text" && isSetAsOne(last, next), 4);
  if (!isTranslation(title, lines)) return [];
  const text = joinTitle(lines).replace(/^[([](.*)[)\]]$/, "$1");
  const findings = examine({ title, lines, text }, CLUES);
  return [candidateOn(page.layout, lines, "alternative", [{ text, printed: text }], findings)];
}
