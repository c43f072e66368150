import { isPlace } from "../metadata/roles.ts";
import { isOrganisation } from "../values/organisations.ts";
import { countOf, fold, foldWords, isCapitals } from "../values/text.ts";
import { recase } from "../values/titles.ts";
import { CIRCUMSTANCE, HEADING } from "../words/cues.ts";
import { echoes } from "./fixed-words.ts";
import type { Signature, SignatureLine } from "./signature.ts";
import { termsIn, totalWeight } from "./terms.ts";

/** The number of members that a name is made from. Later ones would not change it. */
export const NAMED_FROM = 8;
/** The number of members whose wording is tried, since OCR may have spoilt that of one. */
const WORDED_FROM = 3;
const MOST_LENGTH = 72;
/** Words by which a series names itself. */
const SERIES_WORD =
  /\b(reports?|memo(randum)?|bulletin|publication|journal|proceedings|papers?|notes?|series|standard|thesis|dissertation|review|transactions|letters|conference|workshop)\b/i;

interface Phrase {
  text: string;
  merit: number;
}

/** A name from the words that a class's title pages share: its publisher and its series, where they can be told. */
export function nameClass(signatures: Signature[]): string {
  const members = signatures.slice(0, NAMED_FROM);
  const [first] = members;
  if (!first) return "Unnamed class";
  const [best, ...rest] = members
    .slice(0, WORDED_FROM)
    .flatMap((member, at) => fixedPhrases(member, members.toSpliced(at, 1)))
    .sort((a, b) => b.merit - a.merit)
    .map(({ text }) => text);
  if (!best) return `Like “${shorten(trimmed(largestLine(first)?.text ?? "") || "a blank page", MOST_LENGTH - 7)}”`;

  const completes = (text: string): boolean =>
    SERIES_WORD.test(best)
      ? isOrganisation(text) && !SERIES_WORD.test(text)
      : SERIES_WORD.test(text) && !isSentence(text);
  const second = rest.find((text) => completes(text) && best.length + text.length + 2 <= MOST_LENGTH);
  if (!second) return shorten(best, MOST_LENGTH);
  return SERIES_WORD.test(best) ? `${second}: ${best}` : `${best}: ${second}`;
}

function fixedPhrases(first: Signature, others: Signature[]): Phrase[] {
  const repeats = others.map((other) => new Map(echoes(first, other).map((echo) => [echo.line, echo.other])));
  const largest = largestLine(first)?.size ?? 1;
  return first.lines.flatMap((line) => {
    if (line.minor && line.size < largest && !SERIES_WORD.test(line.text) && !isOrganisation(line.text)) return [];
    const twins = repeats.flatMap((repeat) => repeat.get(line) ?? []);
    if (2 * twins.length <= others.length || isPlace(line.text)) return [];
    const text = withoutAddress(sharedRun(line, twins));
    // Of a sentence, only an opening such as "A thesis submitted to" says what the class is.
    if (isSentence(text)) return SERIES_WORD.test(text.split(" ", 2).join(" ")) ? [{ text, merit: 0 }] : [];
    // Every document has an abstract and a notice of copyright.
    if (HEADING.test(foldWords(text)) || CIRCUMSTANCE.test(foldWords(text))) return [];
    const terms = termsIn(text);
    const weight = totalWeight(terms);
    if (weight < 1 || (terms.length < 2 && !(isCapitals(text) && text.length < 8))) return [];
    // A name is a short heading in large type near the top, on every member.
    const kind = SERIES_WORD.test(text) || isOrganisation(text) ? 1 : 0;
    const merit =
      kind + (2 * line.size) / largest + Math.min(weight, 3) / 3 + (2 * twins.length) / others.length - line.top / 2000;
    return [{ text: isCapitals(text) && text.includes(" ") ? recase(text) : text, merit }];
  });
}

function isSentence(text: string): boolean {
  return countOf(text, /(?:^| )\p{Ll}{4}/gu) > 1 || /\p{Ll}{4}ed (?:to|by|in)\b/u.test(text);
}

/** What follows a body's name after a comma is its address, or a page number's label. */
function withoutAddress(text: string): string {
  const [name = ""] = text.split(/ ?,(?! (?:Inc|Ltd)\b)/);
  return isOrganisation(name) ? name : text;
}

/** The longest run of a line's words that most of its twins have too, without numbers, dates and addresses. */
function sharedRun(line: SignatureLine, twins: SignatureLine[]): string {
  const folded = twins.map((twin) => fold(twin.text));
  const isFixed = (word: string): boolean =>
    !/\d|@|:\/\/|www\./.test(word) &&
    !termsIn(word).includes("#month") &&
    2 * folded.filter((twin) => twin.includes(fold(word))).length > twins.length;
  const runs = line.text
    .split(" ")
    .map((word) => (isFixed(word) ? word : "\n"))
    .join(" ")
    .split("\n");
  return trimmed(runs.reduce((longest, run) => (run.length > longest.length ? run : longest)));
}

/** Without the punctuation and the small words that a cut leaves hanging. */
function trimmed(text: string): string {
  const bare = text.replace(/^[^\p{L}]+|[^\p{L})]+$/gu, "");
  const shorter = bare.replace(/^(a|an|and|of|by|in|for|to)\s|\s(a|an|and|the|of|by|in|for|to|on|no|vol)$/i, "");
  return shorter === bare ? bare : trimmed(shorter);
}

function largestLine({ lines }: Signature): SignatureLine | undefined {
  return lines.filter(({ text }) => text.length > 8).sort((a, b) => b.size - a.size)[0];
}

function shorten(text: string, most: number): string {
  const letters = [...text];
  if (letters.length <= most) return text;
  const start = letters.slice(0, most - 1).join("");
  return `${start.replace(/\s+\S*$/, "")}…`;
}
