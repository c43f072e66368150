import { anyOf } from "../words/lists.ts";
import { foldWords } from "./text.ts";
import { licenceOf } from "./vocabularies/licences.ts";

export interface FoundLicence {
  /** Its code. */
  text: string;
  printed: string;
  start: number;
}

const LICENCE_PATH = String.raw`licen[sc]es\/ ?(by[ a-z-]{0,8}?)\/ ?(\d\. ?\d)(\/[a-z]{2,3}\b)?`;
const PUBLIC_DOMAIN_PATH = String.raw`publicdomain\/ ?(zero|mark)\/ ?1\.0`;
/** A line's end may have left a space anywhere in an address. */
const ADDRESS = new RegExp(String.raw`creative ?commons\. ?org\/ ?(?:${LICENCE_PATH}|${PUBLIC_DOMAIN_PATH})`, "gi");
const SHORT_TERMS = "BY(?:[ ‐–-]+(?:NC|ND|SA))*";
const PORT = String.raw` [A-Z]{2,3}\b(?<=IGO|DE|AU|NZ|US|FR|ES|NL|AT|CH)`;
const SHORT_NAME = new RegExp(String.raw`\bCC[ ‐-]?(${SHORT_TERMS})\)?[ -]+v?(\d\.\d)(${PORT})?`, "g");
const LONG_NAME = /creative commons\b(.{5,90}?)(\d\.\d)( \p{L}+)?/giu;
const OTHERS: [RegExp, string][] = [
  [/\bCC0(?: 1\.0)?\b/g, "CC0-1.0"],
  [/open government licen[sc]e,? (?:v|version )?3(?:\.0)?|open-government-licence\/version\/3/gi, "OGL-UK-3.0"],
];

const termOf = (name: string): RegExp => new RegExp(anyOf(`licence ${name}`));
/** In the order in which a code has them. */
const TERMS = Object.entries({ BY: termOf("by"), NC: termOf("nc"), SA: termOf("sa"), ND: termOf("nd") });
/** After its version, a licence that is not one country's own has one of these, or nothing. */
const UNPORTED = new RegExp(`^${anyOf("licence unported")}?$`);

/** A country's own wording of an older version is another licence, which the list does not have. */
function codeOf(terms: string[], version: string, isPorted: boolean): string | undefined {
  return isPorted && version !== "4.0" ? undefined : licenceOf(["CC", ...terms, version].join("-"))?.code;
}

const termsIn = (letters: string): string[] =>
  letters
    .replaceAll(" ", "")
    .toUpperCase()
    .match(/BY|NC|SA|ND/g) ?? [];

/** The licences of the list that a text names in full, by address, short name or long name. One without a version is none. */
export function findLicences(text: string): FoundLicence[] {
  if (!/commons|\bCC|government.licen/i.test(text)) return [];
  const found: FoundLicence[] = [];
  const note = (pattern: RegExp, read: (...groups: string[]) => string | undefined): void => {
    for (const match of text.matchAll(pattern)) {
      const code = read(...match.slice(1));
      if (code) found.push({ text: code, printed: match[0], start: match.index });
    }
  };
  note(ADDRESS, (terms, version, port?: string, dedication?: string) => {
    if (dedication) return /zero/i.test(dedication) ? "CC0-1.0" : "CC-PDM-1.0";
    return codeOf(termsIn(terms), version.replace(" ", ""), port !== undefined);
  });
  note(SHORT_NAME, (terms, version, port?: string) => codeOf(termsIn(terms), version, port !== undefined));
  note(LONG_NAME, (name, version, next = "") => {
    const terms = TERMS.flatMap(([code, wording]) => (wording.test(foldWords(name)) ? code : []));
    // A term that the lists do not know must not make the licence a freer one.
    const rest = TERMS.reduce((words, [, wording]) => words.replace(wording, ""), foldWords(name));
    if (!rest.split(" ").every((word) => UNPORTED.test(word))) return undefined;
    return codeOf(terms, version, /^ \p{Lu}/u.test(next) && !UNPORTED.test(foldWords(next)));
  });
  for (const [pattern, code] of OTHERS) note(pattern, () => code);
  return found;
}
