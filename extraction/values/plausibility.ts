import { meanOf, shareOf } from "../lists.ts";
import { HEADING, NOT_A_TITLE } from "../words/cues.ts";
import { commonness } from "../words/english.ts";
import { isFunctionWord } from "../words/language.ts";
import { wordsOf } from "../words/lists.ts";
import { findDates, isInFuture, monthNumber, parseDate } from "./dates/dates.ts";
import { findIdentifiers } from "./identifiers/identifiers.ts";
import { type Name, isInitials, isParticle, parseNames } from "./names/names.ts";
import { isOrganisation } from "./names/organisations.ts";
import { countOf, foldWords, UNSPACED_SCRIPT, wordCount } from "./text.ts";

/** From here up, a value is fit to stand in its field. */
export const PLAUSIBLE = 0.5;

/**
 * How much a text, printed or in house form, looks like a value of a field: from 0 to 1, by its wording alone.
 * A field with no shape of its own takes any text.
 */
export function plausibility(field: string, text: string): number {
  if (!/[\p{L}\p{N}]/u.test(text)) return 0;
  const judge = Object.hasOwn(JUDGES, field) ? JUDGES[field] : undefined;
  return judge ? judge(text) : 1;
}

/** For a field of short values of no other shape. A rule that overshoots takes in the rest of the page. */
const atMost =
  (words: number) =>
  (text: string): number =>
    wordCount(text) > words ? 0.1 : 1;

const countPlausibility = (text: string): number =>
  wordCount(text) <= 3 && /\d|^[IVXLC]+$/.test(text) && text.length <= 24 ? 1 : 0.1;

const JUDGES: Record<string, (text: string) => number> = {
  title: titlePlausibility,
  alternative: titlePlausibility,
  creator: namesPlausibility,
  contributor: namesPlausibility,
  date: datePlausibility,
  identifier: identifierPlausibility,
  publisher: (text) => (wordCount(text) > 20 ? 0.2 : isOrganisation(text) ? 1 : 0.6 * legibility(text)),
  affiliation: atMost(35),
  subject: atMost(35),
  type: atMost(12),
  volume: countPlausibility,
  issue: countPlausibility,
  pages: countPlausibility,
  seriesNumber: countPlausibility,
  series: atMost(20),
  degree: atMost(14),
  department: atMost(20),
  institution: atMost(20),
  abstract: (text) => Math.min(1, wordCount(text) / 25) * legibility(text),
};

/** The share of a text's words that have the shape of words, numbers or codes, as OCR's debris does not. */
export function legibility(text: string): number {
  const tokens = text.split(/[\s/–—-]+/).filter((token) => token && !/^[&:+=·]$/.test(token));
  return shareOf(tokens, (token) => {
    const core = token.replace(/^[("“‘'[«¿¡]+|[)"”’'\].,:;?!»*%®™]+$/g, "");
    return UNSPACED_SCRIPT.test(core) || /^[\p{L}\p{M}\p{N}]+(?:['’.,&+:(][\p{L}\p{N}]*)*$/u.test(core);
  });
}

const NOT_NAMES = wordsOf("not names");
/** Endings of common nouns and adjectives, for the words that the word list lacks. */
const ENGLISH_ENDINGS = "tions?|sions?|ments?|ology|ities|ity|ical|ics|ness|isms?";
const OTHER_ENDINGS = "ungen|ung|ción|ção|zione|iques?";
const NOUN_ENDING = new RegExp(String.raw`\p{L}{3}(?:${ENGLISH_ENDINGS}|${OTHER_ENDINGS})$`, "iu");
/** What is left of a name's plausibility for each part that is an English word, by that word's commonness. */
const WORD_PENALTY = [1, 0.88, 0.75, 0.65];

/** How much one name looks like a person's. A body counts for less, since most that are printed are affiliations. */
export function namePlausibility(name: Name): number {
  if (name.corporate) return wordCount(name.text) <= 14 ? PLAUSIBLE : 0.1;
  if (/^[\p{sc=Han}\p{sc=Hangul}, ]+$/u.test(name.text)) return /^.{2,4}$/u.test(name.family + name.given) ? 0.6 : 0.1;
  const words = `${name.given} ${name.family}`.trim().split(" ");
  const spelt = words.filter((word) => !isInitials(word) && !(isParticle(word) && word !== words.at(-1)));
  if (spelt.length === 0 || words.length > 6 || isInitials(name.family)) return 0;
  const hasInitial = words.some((word) => isInitials(word) && word.includes("."));
  let score = name.given ? (hasInitial ? 1 : 0.9) : 0.25;
  // An acronym before a word in small letters: "TU Delft".
  if (/^\p{Lu}{2,5}$/u.test(name.given) && /^\p{Lu}+ \p{Lu}\p{Ll}/u.test(name.printed)) score *= 0.5;
  for (const word of spelt) {
    if (/^[yie]$/.test(word)) continue;
    if (!/^(?:d['’]|[ae]l-)?[\p{Lu}\p{Lo}][\p{L}\p{M}'’.-]*$/u.test(word)) score *= 0.15;
    else if (NOT_NAMES.has(word.toLowerCase())) score *= 0.15;
    else if (NOUN_ENDING.test(word)) score *= 0.45;
    else if (word.length > 3 && isFunctionWord(word)) score *= 0.5;
    else score *= wordPenalty(word) ** (hasInitial ? 0.3 : 1);
  }
  return spelt.length > 3 ? score * 0.7 : score;
}

function wordPenalty(word: string): number {
  const level = Math.min(...word.split("-").map(commonness));
  // Short words are often names as well (Mark, Hill, King); long ones seldom are.
  return WORD_PENALTY[level]! ** (word.length > 6 ? 2 : word.length > 5 ? 1.3 : 0.8) * (monthNumber(word) ? 0.9 : 1);
}

function namesPlausibility(text: string): number {
  return meanOf(parseNames(text), namePlausibility);
}

function datePlausibility(text: string): number {
  const date = parseDate(text);
  if (!date) return 0;
  if (isInFuture(date)) return 0.1;
  return date.printed.length >= text.trim().length / 3 ? 1 : 0.6;
}

function identifierPlausibility(text: string): number {
  if (!/\d/.test(text) || wordCount(text) > 10) return 0.1;
  if (findIdentifiers(text).length > 0) return 1;
  return findDates(text).some((date) => /\p{L}/u.test(date.printed)) ? 0.2 : 0.6;
}

function titlePlausibility(text: string): number {
  const words = wordCount(text);
  const folded = foldWords(text);
  const hasAddress = /@|https?:|www\.|\.(?:docx?|pdf|dvi|tex|indd|qxd)\b/i.test(text);
  if (NOT_A_TITLE.test(folded) || HEADING.test(folded) || hasAddress) return 0.1;
  const withoutVersion = text.replace(/ v?\d+(?:\.\d+)+$/, "");
  if (countOf(text, /\p{L}/gu) < Math.max(3, withoutVersion.length / 2)) return 0.2;
  const length = words > 50 ? 0.2 : words > 35 ? 0.6 : words === 1 ? 0.6 : 1;
  return length * legibility(text) ** 2;
}
