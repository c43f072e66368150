import { lastOf, type NonEmpty } from "../../../common/non-empty.ts";
import { runsOf } from "../../lists.ts";
import { remembered } from "../../remembered.ts";
import { isInitials, isParticle } from "../../values/names/names.ts";
import { isOrganisation } from "../../values/names/organisations.ts";
import { isCapitals } from "../../values/text.ts";
import * as cue from "../../words/cues.ts";
import { commonness } from "../../words/english.ts";
import { isFunctionWord } from "../../words/language.ts";
import { wordsOf } from "../../words/lists.ts";
import { isGivenName, isKnownName, isTown } from "../../words/proper-names.ts";
import type { Front } from "../front.ts";
import { chanceOf, modelNamed, type Models, scoreRow } from "../models.ts";
import { isIntroduced, isOtherPerson } from "../people.ts";
import { hasSameType, pitch, type PageLine } from "../prepared-page.ts";
import { nameScore, peopleOn } from "../roles.ts";
import type { Measure } from "../witnesses/clues.ts";
import { measured } from "./line-features.ts";
import { type LabelledLine, type LabelsByLine, labelsByLine } from "./lines.ts";
import { type BylineToken, tokenAfter, tokenBefore, tokensOf } from "./tokens.ts";

/** A word of a likely byline. */
export interface LabelledWord {
  token: BylineToken;
  row: number[];
  /** The chance that it is part of an author's name. */
  inName: number;
  /** If it is, the chance that the name starts with it. */
  begins: number;
}

/** The words of a line that is less likely a byline are not looked at. */
const WORTH_LABELLING = 0.02;

const RANKS = wordsOf("ranks");
const HONOURS = wordsOf("honours");
const NOT_NAMES = wordsOf("not names");

type InFront = BylineToken & { front: Front };

/** What a word and its neighbours are asked. */
const SHAPE: Record<string, Measure<InFront>> = {
  length: ({ folded }) => folded.length,
  initial: ({ text }) => isInitials(text),
  capitalised: ({ text }) => /^\p{Lu}/u.test(text),
  capitals: ({ text }) => isCapitals(text),
  "full stop": ({ text }) => text.endsWith("."),
  hyphen: ({ text }) => /[-‐]$/.test(text),
  "not letters": ({ text }) => /[\d@]/.test(text),
  and: ({ text }) => /^(?:and|&|und|et|y|en|with)$/i.test(text),
  particle: ({ text }) => isParticle(text),
  "function word": ({ text }) => isFunctionWord(text),
  rank: ({ folded }) => RANKS.has(folded),
  honour: ({ folded }) => HONOURS.has(folded),
  suffix: ({ folded }) => /^(?:jr|sr|ii|iii|iv)$/.test(folded),
  "never a name": ({ text, folded }) => NOT_NAMES.has(text.toLowerCase()) || cue.BY_LINE.test(folded),
  "names a body": ({ text }) => isOrganisation(text),
  commonness: ({ folded }) => commonness(folded),
  "known name": ({ text }) => isKnownName(text),
  "given name": ({ text }) => isGivenName(text),
  "common here": ({ folded, front }) => front.commonWords.has(folded),
  "in a mailbox": ({ folded, front }) => folded.length > 2 && front.mailboxes.includes(folded.slice(0, 6)),
  "comma after": ({ after }) => after.includes(","),
  "semicolon after": ({ after }) => /[;·•|/×]/.test(after),
  "colon after": ({ after }) => after.includes(":"),
  "mark after": ({ after }) => /[\^*∗†‡§\d]/.test(after),
  "bracket after": ({ after }) => Number(/[([<]/.test(after)) - Number(/[)\]>]/.test(after)),
  gap: ({ gap }) => gap,
  "size to its line's": ({ word, line }) => word.size / line.size,
  "face of its line": ({ word, line }) => word.bold === line.words[0].bold && word.italic === line.words[0].italic,
};

/** The words between two separators. */
const phrasesOf = remembered((line: PageLine): NonEmpty<BylineToken>[] => {
  const isAnd = ({ text }: BylineToken): boolean => /^(?:and|&|und|et)$/i.test(text);
  const parts = (last: BylineToken, next: BylineToken): boolean =>
    isAnd(last) || last.after !== "" || isAnd(next) || next.gap > 2.5;
  return runsOf(tokensOf(line), (phrase, token) => !parts(lastOf(phrase), token));
});

interface InLine {
  token: BylineToken;
  line: PageLine;
  /** Its place among the tokens of its line. */
  at: number;
  phrase: NonEmpty<BylineToken>;
  label: LabelledLine;
  labels: LabelsByLine;
}

const phraseText = ({ phrase }: InLine): string => phrase.map(({ folded }) => folded).join(" ");
const leadUp = ({ line, at }: InLine): string =>
  tokensOf(line)
    .slice(Math.max(0, at - 8), at)
    .map(({ text, after }) => text + after)
    .join(" ");

const PLACE: Record<string, Measure<InLine>> = {
  "line is byline": ({ label }) => label.byline,
  "line is title": ({ label }) => label.title,
  "line above is byline": ({ line, labels }) => labels.get(line.above)?.byline ?? -1,
  "line below is byline": ({ line, labels }) => labels.get(line.below)?.byline ?? -1,
  "line beside is byline": ({ line, labels }) => labels.get(line.left ?? line.right)?.byline ?? -1,
  "line reads as names": ({ line }) => nameScore(line),
  "line is introduced": ({ line }) => isIntroduced(line),
  "line names a place": ({ line }) => cue.ENDS_IN_REGION.test(line.folded),
  "line is of others": ({ line }) => isOtherPerson(line),
  "line in capitals": ({ line }) => line.capitals,
  "line above has its type": ({ line }) => line.above && hasSameType(line, line.above),
  "distance above": ({ line }) => (line.above ? pitch(line.above, line) : -1),
  "words before": ({ at }) => at,
  "words after": ({ line, at }) => tokensOf(line).length - at - 1,
  "words before in its phrase": ({ token, phrase }) => phrase.indexOf(token),
  "words in its phrase": ({ phrase }) => phrase.length,
  "words in the phrase before": ({ phrase }) => {
    const before = tokenBefore(phrase[0]);
    return before ? phrasesOf(before.line).find((other) => other.includes(before))?.length : -1;
  },
  "phrase names a body": (place) => isOrganisation(phraseText(place)),
  "phrase names a place": (place) => isTown(phraseText(place)) || cue.REGION.test(phraseText(place)),
  "phrase names an office": (place) => cue.OFFICE.test(phraseText(place)),
  "follows a body": (place) => isOrganisation(leadUp(place)),
  "in brackets": (place) => /[([][^)\]]*$/.test(leadUp(place)),
  "parsed as a name": ({ token, line }) =>
    peopleOn(line).find(({ printed }) => printed.includes(token.text))?.plausibility ?? -1,
  "parsed as its start": ({ token, line }) => peopleOn(line).some(({ printed }) => printed.startsWith(token.text)),
  "OCR's confidence": ({ token }) => token.word.confidence ?? 1,
};

const AROUND = ["two before", "before", "own", "after", "two after"];

export const WORD_FEATURES = [
  ...Object.keys(PLACE),
  ...AROUND.flatMap((place) => Object.keys(SHAPE).map((name) => `${place}: ${name}`)),
];

/** The words of the likely bylines among some lines, with their rows of `WORD_FEATURES`. */
export function unlabelledWords(lines: LabelledLine[], front: Front): LabelledWord[] {
  const labels = labelsByLine(lines);
  const missing = Object.keys(SHAPE).map(() => -1);
  const shapeOf = remembered((token: BylineToken): number[] => measured(SHAPE, { ...token, front }));
  return lines
    .filter(({ byline }) => byline >= WORTH_LABELLING)
    .flatMap((label) => {
      const { line } = label;
      const words = phrasesOf(line).flatMap((phrase) => phrase.map((token) => ({ token, phrase })));
      return words.map(({ token, phrase }, at) => {
        const before = tokenBefore(token);
        const after = tokenAfter(token);
        const around = [before && tokenBefore(before), before, token, after, after && tokenAfter(after)];
        const place = measured(PLACE, { token, line, at, phrase, label, labels });
        const row = place.concat(...around.map((one) => (one ? shapeOf(one) : missing)));
        return { token, row, inName: 0, begins: 0 };
      });
    });
}

export function labelWords(lines: LabelledLine[], front: Front, models: Models): LabelledWord[] {
  const inName = modelNamed(models, "word-in-name");
  const begins = modelNamed(models, "word-begins-name");
  return unlabelledWords(lines, front).map((word) => ({
    ...word,
    inName: chanceOf(scoreRow(inName, word.row)),
    begins: chanceOf(scoreRow(begins, word.row)),
  }));
}
