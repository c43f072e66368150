import { isNonEmpty } from "../../../../common/non-empty.ts";
import { bylineText } from "../../../layout/byline.ts";
import { groupBy, meanOf } from "../../../lists.ts";
import { readValues } from "../../../values/house-form.ts";
import { isParticle, type Name, parseName, parsePerson } from "../../../values/names/names.ts";
import { namePlausibility } from "../../../values/plausibility.ts";
import { firstWord, fold, foldWords } from "../../../values/text.ts";
import { joinLines } from "../../../words/english.ts";
import { type BylineToken, tokenBefore } from "../../labeller/tokens.ts";
import type { LabelledWord } from "../../labeller/words.ts";
import { inPrintedOrder, type PageLine } from "../../prepared-page.ts";
import { type PlacedReading, placedAmong } from "../candidate.ts";

/** One name of a byline, with the lines that it stands on. */
export interface PrintedName extends PlacedReading {
  name: Name;
  lines: PageLine[];
}

/** A name in a byline that looks less like one than this is a job, a town or a subject. */
const LEAST_NAME = 0.22;

/** The names that the words make which reach a chance of being in one, in printed order. */
export function namesFromWords(words: LabelledWord[], least: number): (PrintedName & { chance: number })[] {
  const names: LabelledWord[][] = [];
  const nameEndingAt = new Map<BylineToken | undefined, LabelledWord[]>();
  for (const word of words.toSorted((a, b) => a.token.line.linesAbove - b.token.line.linesAbove)) {
    if (word.inName < least) continue;
    const before = tokenBefore(word.token);
    const open = nameEndingAt.get(before);
    // A given name alone is no name, if another follows it with nothing between.
    const isHalf = open?.length === 1 && before?.line === word.token.line && !/[,;^]/.test(before.after);
    const name = ((word.begins < 0.5 || isHalf) && open) || [];
    name.push(word);
    if (name.length === 1) names.push(name);
    else nameEndingAt.delete(before);
    nameEndingAt.set(word.token, name);
  }
  return withoutRepeats(
    names.flatMap((parts) => {
      const tokens = parts.map(({ token }) => token);
      const printed = printedOf(tokens);
      const name = parsePerson(printed);
      if (!name || fold(name.text).length < 2) return [];
      const lines = [...new Set(tokens.map(({ line }) => line))];
      const chance = meanOf(parts, ({ inName }) => inName);
      return { name, text: name.text, printed, words: tokens.map(({ word }) => word), lines, chance };
    }),
  );
}

function printedOf(tokens: BylineToken[]): string {
  const rows = [...groupBy(tokens, ({ line }) => line).values()];
  return joinLines(rows.map((row) => row.map((token) => spelt(token, tokens)).join(" ")));
}

/** A word of a name with its comma, and without the slips of OCR that anyone would correct. */
function spelt(token: BylineToken, name: BylineToken[]): string {
  const isLast = token === name.at(-1);
  const isScanned = token.word.confidence !== undefined;
  if (/^\p{Lu}$/u.test(token.text) && !isLast && (isScanned || token.after)) return `${token.text}.`;
  const text = isScanned && !isParticle(token.text) ? token.text.replace(/^l(?=\p{Ll}|\p{Lu}{2})/u, "I") : token.text;
  return token.after.includes(",") && !isLast ? `${text},` : text;
}

/** The names that some lines hold by their punctuation. */
export function namesFromLines(unordered: readonly PageLine[]): PrintedName[] {
  const lines = inPrintedOrder(unordered);
  const readings = readValues("creator", lines.map(bylineText).join("\n"));
  if (!isNonEmpty(readings)) return [];
  return withoutRepeats(
    placedAmong(lines, readings).flatMap((reading) => {
      const name = parseName(reading.text);
      if (!name || name.corporate || namePlausibility(name) < (name.given ? LEAST_NAME : 0.5)) return [];
      if (/^\p{Ll}$/u.test(name.family)) return [];
      const first = reading.words?.[0];
      const own = first ? lines.filter(({ words }) => words.includes(first)) : lines.slice(0, 1);
      return { ...reading, name, lines: own };
    }),
  );
}

/** A page may name its author again, more or less fully. Two of a name on one line are two people. */
function withoutRepeats<One extends PrintedName>(names: One[]): One[] {
  const namesakes = groupBy(names, ({ name }) => fold(name.family));
  const givenOf = ({ name }: One): string => firstWord(foldWords(name.given));
  const repeats = (one: One, earlier: One): boolean =>
    one.lines[0] !== earlier.lines[0] &&
    (givenOf(one) === givenOf(earlier) || (givenOf(one).length < 2 && givenOf(earlier).startsWith(givenOf(one))));
  const repeated = [...namesakes.values()].flatMap((family) =>
    family.filter((one, at) => family.slice(0, at).some((earlier) => repeats(one, earlier))),
  );
  return names.filter((one) => !repeated.includes(one));
}
