import { sumBy } from "es-toolkit";
import { bylineText } from "../layout/byline.ts";
import type { Line } from "../layout/model.ts";
import { meanOf } from "../lists.ts";
import { remembered } from "../remembered.ts";
import { findDates } from "../values/dates/dates.ts";
import { findIdentifiers } from "../values/identifiers/identifiers.ts";
import { type Name, parseNames } from "../values/names/names.ts";
import { isOrganisation } from "../values/names/organisations.ts";
import { namePlausibility } from "../values/plausibility.ts";
import { countOf, firstWord, foldWords } from "../values/text.ts";
import * as cue from "../words/cues.ts";
import { isEnglishWord } from "../words/english.ts";
import { isKnownName } from "../words/proper-names.ts";

/** What a line says, by its wording alone. `text` is none of the others, as most lines of a title are. */
export const ROLES = [
  "prose",
  "heading",
  "by",
  "contact",
  "genre",
  "circumstance",
  "date",
  "identifier",
  "place",
  "names",
  "organisation",
  "text",
] as const;

export type Role = (typeof ROLES)[number];

type Worded = Line & { folded: string };

/** A line has the role of a date or a number when that is at least this share of it. */
const MOSTLY = 0.6;
/** Above the plausibility of most pairs of English words, and below that of most names. */
const NAME_LIKE = 0.6;

/** "Version 1.2, July 2020". */
const VERSIONED = /^(?:draft )?(?:version|release|edition) /;

/** A label without the number or letter of its row: "(b) Authors". */
export const withoutNumber = (folded: string): string => folded.replace(/^(?:\d{1,2}|[b-z]|a(?= \S+$)) /, "");

export function roleOf(line: Worded): Role {
  const { text, folded } = line;
  const fills = (found: { printed: string }[]): boolean =>
    sumBy(found, ({ printed }) => printed.length) >= MOSTLY * text.length;
  if (cue.BY_LINE.test(withoutNumber(folded))) return "by";
  if (cue.HEADING.test(folded)) return "heading";
  const dates = findDates(text);
  if (fills(dates) || (dates.length > 0 && VERSIONED.test(folded))) return "date";
  if (fills(findIdentifiers(text)) || countOf(text, /\d/g) > text.length / 2) return "identifier";
  if (cue.GENRE.test(folded)) return "genre";
  if (cue.CIRCUMSTANCE.test(folded) || cue.SUBMISSION.test(folded) || text.includes("©")) return "circumstance";
  if (isPlace(text, folded)) return "place";
  // The mark that follows an author's name opens the affiliation.
  if (line.words[0].raised || /^\(\d\) /.test(text))
    return isOrganisation(text) || !/@/.test(text) ? "organisation" : "contact";
  if (nameScore(line) >= NAME_LIKE) return "names";
  if (/\S@|@\S|https?:|www\./i.test(text)) return "contact";
  return isOrganisation(text) ? "organisation" : "text";
}

/** Canada's and Britain's, at the end of an address. */
const LETTERED_POSTCODE = /,.* (?:[A-Z]\d[A-Z] \d[A-Z]\d|[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2})$/;

/** An address, or a town with its state or country. */
export function isPlace(text: string, folded = foldWords(text)): boolean {
  if (countOf(text, / /g) >= 10 || isOrganisation(text)) return false;
  if (/\b(?:[BC]\.? ?P\.?|P\.? ?O\.? Box) \d|\b\d{5} \p{Lu}\p{Ll}/u.test(text)) return true;
  if (LETTERED_POSTCODE.test(text) || cue.REGION.test(folded) || (/\d/.test(text) && cue.STREET.test(folded)))
    return true;
  if (/\b[A-Z]{2},? \d{5}\b|^(?:[A-Z]{1,2}-)?\d{5} \p{Lu}|^[^,]+\p{Ll}, [A-Z]{2}$/u.test(text)) return true;
  const lastPart = text.slice(text.lastIndexOf(",") + 1).trim();
  return (
    text.includes(",") &&
    cue.ENDS_IN_REGION.test(folded) &&
    lastPart.replace(/[\d-]/g, "").trim().split(" ").length <= 2 &&
    !/\p{Lu}\. \p{Lu}\p{Ll}/u.test(text)
  );
}

export interface ScoredName extends Name {
  plausibility: number;
}

/** The people that a line would name, were it a byline. */
export const peopleOn = remembered((line: Line): ScoredName[] =>
  parseNames(bylineText(line))
    .filter((name) => !name.corporate)
    .map((name) => ({ ...name, plausibility: plausibilityOf(name) })),
);

/** After a given name that is no English word, a family name may well be one: "Ada Quill". */
function plausibilityOf(name: Name): number {
  const given = firstWord(name.given);
  const own = namePlausibility(name);
  return own > 0.25 && isKnownName(given) && !isEnglishWord(given) ? Math.sqrt(own) : own;
}

/** How much a line looks like a list of people, from 0 to 1. Half a name at either end is forgiven: lists wrap. */
export function nameScore(line: Line): number {
  const people = peopleOn(line);
  const whole = people.filter((name, at) => name.given || people.length === 1 || (at > 0 && at < people.length - 1));
  return meanOf(whole, (name) => name.plausibility);
}

/** Text without a "Title:" or "Subject:" that opens it. A form may leave out the colon. */
export function withoutTitleLabel(text: string): string {
  const label = /^[^:]{2,24}: *|^\p{L}{5} (?=\p{Lu})/u.exec(text)?.[0] ?? "";
  return cue.TITLE_LABEL.test(withoutNumber(foldWords(label))) ? text.slice(label.length) : text;
}
