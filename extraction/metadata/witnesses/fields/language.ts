import { wordCount } from "../../../values/text.ts";
import { languageOf, languageOfPhrase } from "../../../words/language.ts";
import type { Front } from "../../front.ts";
import type { Candidate } from "../candidate.ts";
import { type Clues, examine } from "../clues.ts";

/** A document's text is sampled in stretches, since an abstract in another language may open it. */
const STRETCHES = 4;
const STRETCH_CHARACTERS = 400;

interface LanguageGuess {
  code: string;
  prose: string;
  title: string;
  detected: (string | undefined)[];
}

const CLUES: Clues<LanguageGuess> = {
  for: {
    "the language of its text": ({ code, detected }) => detected.filter((one) => one === code).length / STRETCHES,
    "the language of its title": ({ code, title }) => languageOfPhrase(title) === code,
  },
  measures: { words: ({ prose }) => wordCount(prose.slice(0, 2000)) },
};

export function languagesOf(front: Front, title: string): Candidate[] {
  const prose = front.context.prose ?? "";
  const step = Math.max(0, prose.length - STRETCH_CHARACTERS) / (STRETCHES - 1);
  const detected = Array.from({ length: STRETCHES }, (_, at) =>
    languageOf(prose.slice(at * step, at * step + STRETCH_CHARACTERS)),
  );
  return [...new Set([...detected, languageOfPhrase(title)])]
    .filter((code) => code !== undefined)
    .map((code) => ({
      field: "language",
      witness: "clues",
      readings: [{ text: code, printed: code }],
      lines: [],
      ...examine({ code, prose, title, detected }, CLUES),
    }));
}
