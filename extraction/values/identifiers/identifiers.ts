import { lastOf, splitAt } from "../../../common/non-empty.ts";
import { byStart, type Span, spanOf } from "../../spans.ts";
import { isEnglishWord } from "../../words/english.ts";
import { anyOf, wordsOf } from "../../words/lists.ts";
import { monthNumber } from "../dates/dates.ts";
import { digitsOf, firstWord, foldWords, tidy } from "../text.ts";

/** `series` is a number with the series spelt out ("Working Paper 12"); `code` is one like "ABC-TR-98-16". */
export type IdentifierKind = "doi" | "isbn" | "issn" | "arxiv" | "urn" | "series" | "code";

export interface FoundIdentifier extends Span {
  kind: IdentifierKind;
  /** In house form. */
  text: string;
  printed: string;
}

const SERIES = anyOf("series");
const CODE_DASH = String.raw`\s?[-–—‐/]{1,2}\s?`;
const CODE_PREFIX = `[A-ZÀ-ÖØ-Ý][A-ZÀ-ÖØ-Ý&]*(?:(?:${CODE_DASH}|[ .])[A-Z]{1,10}){0,4}`;
const CODE_JOINT = String.raw`${CODE_DASH}|:? |\.`;
const BRACKETED_NUMBER = String.raw`(?:\(\d+\))?`;
const FURTHER_PART = String.raw`(?:[-–—‐/.:]| [-–—] )[\dA-Z]+${BRACKETED_NUMBER}`;
const CODE_NUMBER = String.raw`\d[\dA-Z]*${BRACKETED_NUMBER}(?:${FURTHER_PART})*(?:-?[a-z]\d?)?(?: \d{3}$)?`;
const NUMBER_SIGN = String.raw`(?:(?:no|nr|num|number|n)\s?[.°º:]*|#|№)`;
const NUMBER = String.raw`(?:[A-Z]{1,8}[-/ ]){0,3}[A-Z]{0,3}\d[\dA-Za-z]*(?:[-–/.:][\dA-Z][\dA-Za-z]*)*`;
const anyCase = (pattern: string): string =>
  pattern.replace(/(?<!\\)\p{Ll}/gu, (letter) => `[${letter}${letter.toUpperCase()}]`);
const SERIES_NAME = String.raw`(?:\p{Lu}[\p{L}.&-]* ){0,4}(?=\p{Lu})\p{L}*?(?:${anyCase(SERIES)})`;
const ISBN_LABEL = String.raw`ISBN(?:-1[03])?(?:\s?\([^)]*\))?[:\s]*`;
const ISBN_DIGITS = String.raw`(?:97[89][-–‐ ]?)?(?:\d[-–‐ ]?){9}[\dX]`;

const NOT_PREFIXES = wordsOf("not prefixes");

const LONGEST_ABBREVIATION = 7;

interface Recogniser {
  kind: IdentifierKind;
  pattern: RegExp;
  /** The house form of a match, or nothing if it is not one after all. It is given what `replace` would give. */
  read(...matchAndGroups: string[]): string | undefined;
}

/** The surest come first, and each takes its text away from those that follow. */
const RECOGNISERS: Recogniser[] = [
  {
    kind: "doi",
    pattern: /(?:(?:https?:\/\/)?(?:dx\.)?doi\.org\/|doi:?\s*)?\b(10\.\d{4,9}\s?\/\s?[^\s"]*[\p{L}\d])/giu,
    read: (_, doi) => closeBrackets(doi.replaceAll(" ", "")),
  },
  {
    kind: "arxiv",
    pattern: /arxiv(?::\s?|\.org\/abs\/)(\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?\/\d{7})(?:v\d+)?/gi,
    read: (_, number) => `arXiv:${number}`,
  },
  { kind: "urn", pattern: /\burn:(?:nbn|isbn):[\w:.-]*\w/gi, read: (urn) => urn },
  {
    kind: "isbn",
    pattern: new RegExp(String.raw`(?:${ISBN_LABEL}|\b(?=97[89][-–]))(${ISBN_DIGITS})\b`, "gi"),
    read: (_, isbn) => (isValidIsbn(isbn) ? `ISBN ${isbn.replace(/[–‐ ]/g, "-").toUpperCase()}` : undefined),
  },
  {
    kind: "issn",
    pattern: /(?:\b[ep]-?)?ISSN(?:\s?\([^)]*\))?[:\s]*(\d{4})\s?[-–‐]?\s?(\d{3}[\dX])\b/gi,
    read: (_, first, second) => `ISSN ${first}-${second.toUpperCase()}`,
  },
  {
    kind: "series",
    pattern: new RegExp(
      String.raw`(?<![\p{L}\d])(${SERIES_NAME})[ :,]+(?:${anyCase(NUMBER_SIGN)}\s?)?(${NUMBER})(?![\p{L}\d])`,
      "gu",
    ),
    read: (whole, _series, number) => {
      if (/^(19|20)\d\d$/.test(number) && /\p{L} \d+$/u.test(whole)) return undefined;
      if (monthNumber(firstWord(number))) return undefined;
      // A code names its own series.
      return /^[A-Z]{2,}[-/ ].*\d/.test(number) && number.length > 7 ? number : whole.replace(/[:,]/, "");
    },
  },
  {
    kind: "code",
    pattern: new RegExp(
      String.raw`(?<![\p{L}\d/.@-])(${CODE_PREFIX})(${CODE_JOINT})?(${CODE_NUMBER})(?![\p{L}\d@])`,
      "gu",
    ),
    read: (whole, prefix, joint: string | undefined, number) => {
      const words = splitAt(foldWords(prefix), " ");
      const last = lastOf(words);
      const spaced = joint?.endsWith(" ") && !/[-–—]/.test(joint);
      if (monthNumber(last) || (NOT_PREFIXES.has(last) && (spaced || (words.length === 1 && !/\d-\d/.test(number)))))
        return undefined;
      if (digitsOf(whole).length < (words.length > 1 ? 1 : 2)) return undefined;
      if (spaced && (prefix.length < 2 || last.length > LONGEST_ABBREVIATION || /^\d+(ST|ND|RD|TH)$/.test(number)))
        return undefined;
      // Words in capitals before a figure, as in a title or a journal's running head.
      if (prefix.includes(" ") && words.some((word) => word.length > LONGEST_ABBREVIATION && isEnglishWord(word)))
        return undefined;
      if (!joint && number.length < 4) return undefined;
      return whole.replace(/\s?[-–—‐]+\s?/g, "-").replace(": ", " ");
    },
  },
];

/** Everything in a text that has the shape of an identifier, in the order printed. */
export function findIdentifiers(text: string): FoundIdentifier[] {
  if (!/\d/.test(text)) return [];
  const found: FoundIdentifier[] = [];
  let rest = text;
  for (const { kind, pattern, read } of RECOGNISERS) {
    for (const match of rest.matchAll(pattern)) {
      const value = read(...match);
      if (!value) continue;
      const { start, end } = spanOf(match);
      found.push({ kind, text: value, printed: text.slice(start, end), start, end });
      rest = rest.slice(0, start) + "\n".repeat(end - start) + rest.slice(end);
    }
  }
  return found.sort(byStart);
}

const REVISION = new RegExp(String.raw`^[, ]+\(?${anyOf("revision")} ?(?:\d+(?:\.\d+)?|[IVX]+|[A-F])\b\)?`, "i");

/** A report's number with the revision or volume that follows it in a text, if one does. */
export function withRevision(found: FoundIdentifier, text: string): FoundIdentifier | undefined {
  const revision =
    found.kind === "series" || found.kind === "code" ? REVISION.exec(text.slice(found.end))?.[0] : undefined;
  if (!revision) return undefined;
  const words = revision.replace(/[,()]/g, "").trim();
  return {
    ...found,
    text: `${found.text} ${words}`,
    printed: found.printed + revision,
    end: found.end + revision.length,
  };
}

/** One identifier in house form. One of no known shape stays as it is, without a label such as "Report No.". */
export function identifierInHouseForm(printed: string): string {
  const text = tidy(printed);
  const whole = findIdentifiers(text).find((found) => !/[\p{L}\d]/u.test(text.replace(found.printed, "")));
  return whole?.text ?? text.replace(/^(?:(?:report|order)\s+)?(?:no\.|nr\.|number:?)\s*(?=\S)/i, "");
}

export function isValidIsbn(text: string): boolean {
  const digits = [...text.toUpperCase().replace(/[^\dX]/g, "")].map((digit) => (digit === "X" ? 10 : Number(digit)));
  const sum = (weight: (at: number) => number): number =>
    digits.reduce((all, digit, at) => all + digit * weight(at), 0);
  if (digits.length === 10) return sum((at) => 10 - at) % 11 === 0;
  return digits.length === 13 && sum((at) => (at % 2 ? 3 : 1)) % 10 === 0;
}

/** A DOI may hold brackets, and may also stand inside them. */
function closeBrackets(doi: string): string {
  return doi.includes("(") ? doi : doi.replace(/[)\]].*/, "");
}
