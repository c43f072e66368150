import type { NonEmpty } from "../../common/non-empty.ts";
import { isPlace } from "../metadata/roles.ts";
import { isOrganisation } from "../values/names/organisations.ts";
import { countOf, fold, foldedSimilarity, foldWords, isCapitals } from "../values/text.ts";
import { recase } from "../values/titles.ts";
import * as cue from "../words/cues.ts";
import { opening, somewhere, whole } from "../words/lists.ts";
import { type NamePhrase, phrasesIn, trimmed } from "./phrases.ts";
import type { Signature, SignatureLine } from "./signature.ts";

/** The number of members that a name is made from. Later ones would not change it. */
export const NAMED_FROM = 8;
/** The number of members whose wording is tried, since OCR may have spoilt that of one. */
const WORDED_FROM = 3;
const MOST_LENGTH = 72;
/** Phrases this similar differ only by slips of OCR. */
const SAME = 0.9;
/** In thousandths of the page's height: where running heads and feet stand. */
const MARGIN = { head: 70, foot: 905 };
/** A masthead's type is at least this share of the page's largest. */
const MASTHEAD = 0.75;

const PERIODICAL = /\b(?:bulletin|publication|series|review)\b/;
const NUMBERED_WORK = /\b(?:reports?|memo(?:randum)?|papers?|notes?|standard|thesis|dissertation)\b/;
const SERIES = new RegExp(`${PERIODICAL.source}|${NUMBERED_WORK.source}`);
const VENUE = somewhere("meeting", "journal");
/** These stand on the pages of every publisher. */
const STOCK = [
  cue.HEADING,
  cue.CIRCUMSTANCE,
  cue.CLASSIFICATION_FIRST,
  cue.KEYWORDS_FIRST,
  cue.OFFICE,
  opening("other number"),
  whole("not prefixes", "pages", "revision", "meeting", "journal", "university", "body", "subunit", "date label"),
  /\b(?:this|these|our)\b/,
  /\b(?:doi|isbn|issn|arxiv|licen[cs]e|homepage|e ?mail|online)\b/,
  /\b(?:article|draft|accepted|published|revised|submitted$)\b/,
];

/** A phrase that most of a class's title pages have. */
interface Shared extends NamePhrase {
  /** The share of the members that have it. */
  support: number;
  /** The numbers that follow it in them. */
  numbers: string[];
  /** Its type size, as a share of the page's largest. */
  prominence: number;
}

/** A name from the words that a class's title pages share: its series or venue, and its issuer, where they can be told. */
export const nameClass = (signatures: Signature[]): string => namesFor(signatures)[0];

/** That name, and then longer ones that begin with it, for when another class has it already. */
export function namesFor(signatures: Signature[]): NonEmpty<string> {
  const members = signatures.slice(0, NAMED_FROM);
  const [first] = members;
  if (!first) return ["Unnamed class"];
  const title = trimmed(largestLine(first)?.text ?? "") || "a blank page";
  const shared = sharedPhrases(members);
  const series = best(shared, meritAsSeries);
  const issuer = best(shared, (phrase) => (phrase.text === series?.text ? 0 : meritAsIssuer(phrase)));
  const main = series ?? issuer ?? best(shared, meritAsMasthead);
  if (!main) return [`Like “${shorten(title, MOST_LENGTH - 7)}”`];

  const own = worded(main.text);
  const issuedBy = issuer && worded(bodyIn(issuer.text));
  // The bodies on a paper are its authors' employers, and a venue needs none to be told from others.
  const needsIssuer = series && issuedBy && !isVenue(series) && !fold(own).includes(fold(issuedBy));
  const both = `${issuedBy}: ${own}`;
  const name = shorten(
    needsIssuer && both.length <= MOST_LENGTH ? both : main === issuer ? worded(bodyIn(main.text)) : own,
    MOST_LENGTH,
  );
  const [year, ...others] = new Set(main.numbers.map((number) => /^(?:19|20)\d\d\b/.exec(number)?.[0]));
  return [name, ...(year && others.length === 0 ? [`${name} ${year}`] : []), `${name}, like “${shorten(title, 40)}”`];
}

/** The first of some names that is not taken, whatever the case, or else the first with a number. */
export function freeName(names: string[], taken: string[]): string {
  const lowered = new Set(taken.map((name) => name.toLowerCase()));
  const isFree = (name: string): boolean => !lowered.has(name.toLowerCase());
  let number = 2;
  while (!isFree(`${names[0]} (${number})`)) number++;
  return names.find(isFree) ?? `${names[0]} (${number})`;
}

function sharedPhrases(members: Signature[]): Shared[] {
  const pages = members.map((member) => ({
    largest: largestLine(member),
    phrases: phrasesIn(member).map((phrase) => ({ ...phrase, folded: fold(phrase.text) })),
  }));
  return pages.slice(0, WORDED_FROM).flatMap(({ largest, phrases }) =>
    phrases.flatMap((phrase) => {
      const twins = pages.flatMap((page) => {
        const alike = page.phrases.filter(({ folded }) => foldedSimilarity(folded, phrase.folded) >= SAME);
        return alike.find(({ number }) => number) ?? alike[0] ?? [];
      });
      if (2 * twins.length <= members.length || !mayName(phrase)) return [];
      const prominence = phrase.line.size / (largest?.size ?? phrase.line.size);
      const numbers = phrase.number ? twins.flatMap(({ number }) => number ?? []) : [];
      return { ...phrase, support: twins.length / members.length, numbers, prominence };
    }),
  );
}

function mayName({ text, line }: NamePhrase): boolean {
  const words = foldWords(text);
  // Of a sentence, only an opening such as "A thesis submitted to" says what the class is.
  if (isSentence(text))
    return cue.THESIS.test(words.split(" ", 2).join(" ")) || (isInMargin(line) && VENUE.test(words));
  if (fold(text).length < 3 || /^\p{Ll}/u.test(text) || isPlace(text) || isPlace(line.text)) return false;
  return !STOCK.some((stock) => stock.test(words));
}

const isInMargin = ({ top }: SignatureLine): boolean => top < MARGIN.head || top > MARGIN.foot;
const isVenue = ({ text, line }: NamePhrase): boolean =>
  VENUE.test(foldWords(text)) || (isInMargin(line) && !SERIES.test(foldWords(text)));

/** A series says what it is, or numbers its issues, or stands in a running head or foot. */
function meritAsSeries(phrase: Shared): number {
  const { text, line, numbers, opensLine, prominence } = phrase;
  const words = foldWords(text);
  if (isSentence(text)) return 0.5;
  // One such word in small type, with no number, is a link or a label.
  const isLabel = !words.includes(" ") && numbers.length === 0 && prominence < MASTHEAD;
  const saysSo = !isLabel && (SERIES.test(words) || VENUE.test(words));
  if (!saysSo && isOrganisation(text)) return 0;
  const isNumbered = opensLine && new Set(numbers).size > 1 && !line.minor;
  const isRunning =
    line.top < MARGIN.head ? opensLine : isInMargin(line) && numbers.length > 0 && !line.text.includes("©");
  const signs = 2 * Number(saysSo) + 1.5 * Number(isNumbered) + Number(isRunning);
  return signs && signs + prominence + Math.min(words.split(" ").length, 4) / 8;
}

function meritAsIssuer({ text, line, prominence }: Shared): number {
  return isOrganisation(text) && !isSentence(text) ? 1 + 2 * prominence - line.top / 2000 : 0;
}

const meritAsMasthead = ({ line, prominence, opensLine }: Shared): number =>
  opensLine && !line.minor && prominence >= MASTHEAD ? prominence : 0;

function best(phrases: Shared[], meritOf: (phrase: Shared) => number): Shared | undefined {
  const worth = (phrase: Shared): number => meritOf(phrase) * phrase.support;
  return phrases.filter((phrase) => worth(phrase) > 0).sort((a, b) => worth(b) - worth(a))[0];
}

/** "Findings of the Tidal Institute" names the institute. */
function bodyIn(text: string): string {
  const [, lead, body] = /^(\S+) of the (.+)$/i.exec(text) ?? [];
  return lead && body && !isOrganisation(lead) && isOrganisation(body) ? body : text;
}

/** One word in capitals is an abbreviation. */
const worded = (text: string): string => (isCapitals(text) && text.includes(" ") ? recase(text) : text);

function isSentence(text: string): boolean {
  return countOf(text, /(?:^| )\p{Ll}{4}/gu) > 1 || /\p{Ll}{4}ed (?:to|by|in)\b/u.test(text);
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
