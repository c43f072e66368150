import { isNonEmpty, lastOf, type NonEmpty, splitAt } from "../../../common/non-empty.ts";
import { wordsOf } from "../../words/lists.ts";
import { isGivenName } from "../../words/proper-names.ts";
import { capitalise, firstWord, fold, isCapitals, lastWord, similarity, tidy, UNSPACED_SCRIPT } from "../text.ts";
import { recase } from "../titles.ts";
import { isInvertedPerson } from "./agents.ts";
import { isOrganisation } from "./organisations.ts";

export interface Name {
  /** "Family, Given", "Family, Given, Jr.", or a body's name as it stands. */
  text: string;
  printed: string;
  family: string;
  given: string;
  corporate: boolean;
}

const PARTICLES = wordsOf("particles");
const FIRST_FAMILY_NAMES = wordsOf("first family names");
const RANKS = wordsOf("ranks");
const HONOURS = wordsOf("honours");
const SUFFIX = /^(jr|sr|ii|iii|iv|2nd|3rd|filho|neto|júnior)\.?$/i;
const INITIALS = /^(?:\p{Lu}(?:h?\.-?|-|$))+(?:\p{Ll}\.)?$/u;

const MADE =
  "(?:prepared|written|submitted|presented|compiled|edited|vorgelegt|présentée?|soutenue?|presentada|elaborado)";
const BY = String.raw`(?:by|par|por|door)\b`;
const MADE_BY_IN_GERMAN = String.raw`(?:vorgelegt|verfasst) von\b`;
const AUTHOR_FROM_LATIN = String.raw`authors?|author\(s\)|auteurs?|autor(?:e[ns]|in|a)?`;
const AUTHOR_OTHERWISE = String.raw`verfasser(?:in)?|författare|forfatter(?:e|\(e\))?|tekijät?`;
const AUTHOR_LABEL = `(?:${AUTHOR_FROM_LATIN}|${AUTHOR_OTHERWISE}|name)`;
const LEAD_IN = new RegExp(
  String.raw`^(?:(?:${MADE}\s+)?${BY}\s*:?|${MADE_BY_IN_GERMAN}|${AUTHOR_LABEL}\s*:)\s*`,
  "iu",
);
const MARKS = /[*∗⋆†‡§¶✉#™®¹²³⁰-⁹]+|(?<=[\p{L}.] ?)\d{1,2}(?![\p{L}\d])/gu;
const ASIDES = /\([^()]*\)|\[[^\]]*\]|<[^>]*>|\{[^}]*\}\S*|\S+@\S+|\b\d{4}\s?[-–]\s?(?:\d{4})?|\bet al\b\.?/g;
const SEPARATOR = /\s*[;·•|×、，；\n]\s*|(?<=^|[\s,;])(?:and|AND|And|&|und|et|och|og|ja|with|и|\/)(?:\s|$)/;
/** These join two people only between two whole names: they also stand inside Iberian family names. */
const SHORT_AND = /(?<=\S \S+) (?:y|e|i|en) (?=\p{Lu}\S* \p{Lu})/u;
/** Two names with only a space between them, where each shows its shape: "Ann B. Roe Cal D. Doe". */
const UNMARKED_JOIN = /(?<=\p{Ll} \p{Lu}\. \p{Lu}\p{Ll}+) (?=\p{Lu}\p{Ll}+ \p{Lu}\. \p{Lu}\p{Ll})/u;

export const isInitials = (word: string): boolean => INITIALS.test(word);
export const isParticle = (word: string): boolean => PARTICLES.has(word.toLowerCase().replace(/\.$/, ""));

/** Text without the words that introduce its authors, such as "Prepared by". */
function withoutLeadIn(text: string): string {
  return text.replace(LEAD_IN, "");
}

/**
 * The names in a statement of authors, in printed order. Affiliations among them are left out, but a statement that
 * names only a body gives that body. Whether the text holds names at all is for `namePlausibility` to say.
 */
export function parseNames(printed: string): Name[] {
  const tidied = printed.split("\n").map(tidy).join("\n");
  const statement = withoutLeadIn(tidied.replace(/^[\s;]+/, ""));
  const groups = statement.replace(ASIDES, " ").replace(MARKS, ",").split(SEPARATOR);
  const people = groups
    .flatMap((group) => group.split(SHORT_AND))
    .flatMap((group) => group.split(UNMARKED_JOIN))
    .flatMap((group) => namesInGroup(group));
  const opensWithBody = isOrganisation(splitAt(statement, /[,;\n(]/)[0]) && !people.some(hasInitial);
  if (!opensWithBody && (people.length > 0 || !isOrganisation(statement))) return people;
  return statement
    .split(";")
    .filter((part) => /\p{L}/u.test(part))
    .flatMap((part) => (isOrganisation(part) ? [body(tidy(part))] : namesInGroup(part)));
}

/** One name, as a person typed it or a catalogue gave it: a comma here never separates two people. */
export function parseName(printed: string): Name | undefined {
  const text = tidy(printed);
  if (isOrganisation(text) && !text.split(/[ ,]+/).some(isInitials) && !isInvertedPerson(text)) return body(text);
  return namesInGroup(withoutLeadIn(text).replace(ASIDES, " "), true)[0];
}

/** One name that is known to be a person's, whatever its words. */
export const parsePerson = (printed: string): Name | undefined => namesInGroup(tidy(printed), true)[0];

/** The same for any two names that may be one person: the family name and first initial. */
export const personKey = ({ family, given }: Name): string => `${fold(lastWord(family))} ${fold(given)[0] ?? ""}`;

export const isSamePerson = (left: Name, right: Name): boolean => personKey(left) === personKey(right);

/** As `isSamePerson`, but it forgives a slip of OCR or of typing. */
export const isAlikeName = (left: Name, right: Name): boolean =>
  isSamePerson(left, right) || similarity(left.text, right.text) > 0.8;

const hasInitial = (name: Name): boolean => name.given.split(" ").some(isInitials);

function body(printed: string): Name {
  const text = isCapitals(printed) ? recase(printed) : printed;
  return { text, printed, family: text, given: "", corporate: true };
}

interface NamePiece {
  words: NonEmpty<string>;
  printed: string;
  suffix?: string;
}

/** Commas separate people ("A. Roe, B. Doe") or the halves of one ("Roe, A., Doe, B."). */
function namesInGroup(group: string, single = false): Name[] {
  const pieces = piecesOf(group, single);
  const names: Name[] = [];
  let takenAsGiven: NamePiece | undefined;
  for (const [at, piece] of pieces.entries()) {
    if (piece === takenAsGiven) continue;
    const next = pieces[at + 1];
    if (next && (single || isInverted(piece, next, pieces.length))) {
      names.push(person(piece.words, next.words, piece.suffix ?? next.suffix, `${piece.printed}, ${next.printed}`));
      takenAsGiven = next;
    } else {
      names.push(person(...familyAndGiven(piece.words), piece.suffix, piece.printed));
    }
  }
  return names;
}

function piecesOf(group: string, single: boolean): NamePiece[] {
  const pieces: NamePiece[] = [];
  for (const printed of group.split(",").map((text) => text.trim())) {
    const last = pieces.at(-1);
    if (!/\p{L}/u.test(printed) || /^\p{Ll}$/u.test(printed)) continue;
    if (last && SUFFIX.test(printed)) {
      Object.assign(last, { suffix: printed, printed: `${last.printed}, ${printed}` });
      continue;
    }
    // "Roe, M.S." has initials where "Ann Roe, M.S." has a degree.
    const lacksGiven = last !== undefined && pieces.length % 2 === 1 && isFamilyAlone(last.words);
    if (last && !lacksGiven && printed.split(/ (?=\S{3})/).every((word) => HONOURS.has(fold(word)) || isRank(word))) {
      if (!(single && pieces.length === 1 && isInitials(printed) && !last.words.some(isInitials))) continue;
    }
    // What follows an affiliation is its address.
    if (!single && isOrganisation(printed) && !isInitials(firstWord(printed))) {
      if (/^(?:inc|ltd|llc|gmbh|plc)\.?$/i.test(printed)) pieces.pop();
      break;
    }
    const words = wordsIn(printed);
    if (!isNonEmpty(words)) continue;
    const suffix = words.length > 1 && SUFFIX.test(lastOf(words)) ? lastOf(words) : undefined;
    if (suffix) words.pop();
    pieces.push({ words, printed, suffix });
  }
  return pieces;
}

function isRank(word: string): boolean {
  // "Phil" is a name, where "Dr. phil." is a degree.
  if (isInitials(word) || (/^\p{Lu}\p{Ll}+$/u.test(word) && isGivenName(word))) return false;
  return word.split(/[.-]+/).every((part) => !part || RANKS.has(part.toLowerCase()));
}

function wordsIn(piece: string): string[] {
  const words = piece
    .replace(/(?<=\.)(?=\p{Lu}\p{L}{2})/gu, " ")
    .replace(/(?<=\p{L}{3})(?<!Prof|Capt)\.$/u, "")
    .split(/\s+/)
    .filter((word) => /\p{L}/u.test(word));
  if (!isNonEmpty(words)) return [];
  while (words.length > 1 && isRank(words[0])) words.shift();
  // A mark of affiliation that was not raised, and the "y" that follows the last comma of a list.
  if (words.length > 2 && /^[a-h]$/.test(lastOf(words))) words.pop();
  if (words.length > 2 && words[0] === "y") words.shift();
  // OCR reads the mark 1 after "A. Roe" as a letter.
  if (words.length > 2 && /^[Il]$/.test(lastOf(words)) && isInitials(words[0]) && !words.slice(-2, -1).some(isInitials))
    words.pop();
  while (words.length > 2 && /^(ph\.?d|m\.d|usaf|usn|usmc|m\.?sc|b\.?sc)\.?$/i.test(lastOf(words))) words.pop();
  return words;
}

function isFamilyAlone(words: NonEmpty<string>): boolean {
  return words.slice(0, -1).every(isParticle) && !UNSPACED_SCRIPT.test(words[0]);
}

function isInverted(first: NamePiece, second: NamePiece, pieceCount: number): boolean {
  if (first.words.some(isInitials)) return false;
  if (isFamilyAlone(first.words) || isInitials(lastOf(second.words))) return !endsInBareInitials(first.words);
  return (
    pieceCount === 2 && (second.words.length === 1 || (isParticle(first.words[0]) && !isInitials(second.words[0])))
  );
}

/** The medical style: "Roe AB". */
function endsInBareInitials(words: NonEmpty<string>): boolean {
  return words.length > 1 && /^\p{Lu}{1,2}$/u.test(lastOf(words)) && /\p{Ll}/u.test(words[0]);
}

function familyAndGiven(words: NonEmpty<string>): [family: string[], given: string[]] {
  if (endsInBareInitials(words) && !/^(LI|WU|XU|YU|HE|HU|LU|MA|NG|LE)$/.test(lastOf(words))) {
    return [words.slice(0, -1), [...lastOf(words)].map((letter) => `${letter}.`)];
  }
  const firstInitial = words.findIndex(isInitials);
  if (firstInitial > 0 && words.slice(firstInitial).every(isInitials)) {
    return [words.slice(0, firstInitial), words.slice(firstInitial)];
  }
  // Capitals mark the family name wherever it stands: "DUPONT Marie".
  const capitals = words.filter((word) => word.length > 2 && !isInitials(word) && isCapitals(word));
  const others = words.filter((word) => !capitals.includes(word));
  if (capitals[0] === words[0] && words[0].length > 3 && others.some((word) => /^\p{Lu}\p{Ll}{2}/u.test(word))) {
    return [capitals, others];
  }
  const start = startOfFamily(words);
  return [words.slice(start), words.slice(0, start)];
}

/** Where the family name starts in a name that ends with it. The first word is a given name, unless it is the only one. */
function startOfFamily(words: string[]): number {
  let start = words.length - 1;
  const isPrecededBy = (fits: (word: string) => boolean): boolean =>
    start > 1 && words.slice(start - 1, start).some(fits);
  if (start > 2 && isPrecededBy((word) => /^[yie]$/.test(word))) start -= 2;
  const particle = words.findIndex((word, at) => at > 0 && isParticle(word) && /^\p{Ll}/u.test(word));
  if (particle > 0) start = Math.min(start, particle);
  while (isPrecededBy(isParticle)) start--;
  if (isPrecededBy((word) => isDoubleBarrelled(word, words.slice(start).join(" ")))) start--;
  // The first of two family names may have a particle of its own: "Ana de Castro Ruiz".
  while (isPrecededBy(isParticle)) start--;
  return start;
}

/** Whether a family name starts one word earlier: a Spanish pair, "García Lorca", or a name before its particle, "Roche de la Tour". */
function isDoubleBarrelled(word: string, rest: string): boolean {
  // Portuguese names, which "da" and "dos" give away, are filed under the last.
  if (FIRST_FAMILY_NAMES.has(fold(word))) return !/^d(?:a|as|o|os)$/i.test(firstWord(rest));
  return /^(?:de la|du) /i.test(rest) && !isInitials(word) && !isGivenName(word);
}

function person(familyWords: string[], givenWords: string[], suffix: string | undefined, printed: string): Name {
  const family = familyWords.map((word, at) => recaseWord(word, at < familyWords.length - 1)).join(" ");
  const given = givenWords.map((word) => (/^\p{Lu}{2}$/u.test(word) && !isCapitals(printed) ? word : recaseWord(word)));
  const ending = suffix?.replace(/^([js])r\.?$/i, (_, letter: string) => `${letter.toUpperCase()}r.`);
  const text = [family, given.join(" "), ending].filter(Boolean).join(", ");
  return { text, printed, family, given: given.join(" "), corporate: false };
}

function recaseWord(word: string, mayBeParticle = false): string {
  if (isInitials(word)) return word.replace(/\.(?=\p{Lu})/gu, ". ");
  if (word.includes("-")) return word.replace(/[^-]+/g, (part) => recaseWord(part));
  if (!isCapitals(word.replace(/^(Ma?c|D[aei]|L[ae])(?=\p{Lu})/u, ""))) return word;
  if (mayBeParticle && /^(VAN|VON|DER|DEN|DE|DA|DOS|DEL|Y)$/.test(word)) return word.toLowerCase();
  if (/^\p{Lu}\p{Ll}+\p{Lu}/u.test(word)) return word.replace(/\p{Lu}{2,}/gu, capitalise);
  return word.replace(/\p{L}+/gu, capitalise).replace(/^Mc(\p{L})/u, (_, next: string) => `Mc${next.toUpperCase()}`);
}
