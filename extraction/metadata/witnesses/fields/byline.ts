import { sumBy, uniq, uniqBy } from "es-toolkit";
import { isNonEmpty, lastOf, type NonEmpty } from "../../../../common/non-empty.ts";
import { meanOf, shareOf } from "../../../lists.ts";
import { FOOT } from "../../../reading/front-matter.ts";
import { readValues } from "../../../values/house-form.ts";
import { isInitials, parseName, personKey } from "../../../values/names/names.ts";
import { isOrganisation } from "../../../values/names/organisations.ts";
import { namePlausibility } from "../../../values/plausibility.ts";
import { countOf, firstWord, fold, foldWords, lastWord, textsOf, wordCount } from "../../../values/text.ts";
import * as cue from "../../../words/cues.ts";
import { isGivenName, isKnownName, isTown } from "../../../words/proper-names.ts";
import type { Front } from "../../front.ts";
import type { LabelledLine } from "../../labeller/lines.ts";
import type { LabelledWord } from "../../labeller/words.ts";
import { isIntroduced, isOtherPerson } from "../../people.ts";
import {
  depthOf,
  linesFrom,
  hasSameType,
  inPrintedOrder,
  isSetAsOne,
  pitch,
  type PreparedPage,
  type PageLine,
} from "../../prepared-page.ts";
import { nameScore } from "../../roles.ts";
import { type Candidate, candidateOn, type Witness } from "../candidate.ts";
import { type Clues, examine } from "../clues.ts";
import { namesFromLines, namesFromWords, type PrintedName } from "./byline-names.ts";
import { largestRun } from "./title.ts";

/** A list of names that might be the authors. */
interface Byline {
  front: Front;
  page: PreparedPage;
  names: PrintedName[];
  lines: NonEmpty<PageLine>;
  labelled: LabelledLine[];
  /** The labelled words of the page that are in its names, and the others. */
  taken: LabelledWord[];
  left: LabelledWord[];
}

const least = (values: number[]): number => values.reduce((a, b) => Math.min(a, b), 1);
const most = (values: number[]): number => values.reduce((a, b) => Math.max(a, b), 0);
const familyOf = ({ name }: PrintedName): string => lastWord(foldWords(name.family));
const linesLeft = ({ labelled, lines }: Byline): LabelledLine[] => labelled.filter(({ line }) => !lines.includes(line));

const CLUES: Clues<Byline> = {
  for: {
    "introduced as the authors": ({ lines }) => isIntroduced(lines[0]),
    "under the title": ({ lines, labelled }) => labelled.find(({ line }) => line === lines[0].above)?.title,
    "reads as names": ({ names }) => least(names.map(({ name }) => namePlausibility(name))),
    "with an affiliation": ({ lines }) => shareOf(lines, hasAffiliation),
    "named in the e-mail addresses": ({ names, front }) =>
      shareOf(names, (one) => front.mailboxes.includes(familyOf(one).slice(0, 6))),
  },
  against: {
    "may-be-officials": ({ lines }) => lines.some(isOtherPerson),
    "names-go-on": ({ lines }) =>
      endsOpen(lastOf(lines)) || /^(?:and|&|und|et)\b/i.test(lastOf(lines).below?.text ?? ""),
    "lacks-given-name": ({ names }) => names.some(({ name }) => !name.given && !name.corporate),
    "may-be-a-town": ({ names }) => names.some(({ printed }) => isTown(foldWords(printed))),
    "names-a-body": ({ names }) => names.some(({ printed }) => isOrganisation(printed)),
  },
  measures: {
    "for: least likely word": ({ taken }) => (taken.length > 0 ? least(taken.map(({ inName }) => inName)) : 0),
    "for: least likely line": ({ lines, labelled }) =>
      least(lines.map((line) => labelled.find((one) => one.line === line)?.byline ?? 0)),
    "for: mean chance of its words": ({ taken }) => meanOf(taken, ({ inName }) => inName),
    "for: share of the likely words": ({ taken, left }) =>
      sumBy(taken, ({ inName }) => inName) / (sumBy([...taken, ...left], ({ inName }) => inName) || 1),
    "against: likeliest word left out": ({ left }) => most(left.map(({ inName }) => inName)),
    "against: likeliest line left out": (byline) => most(linesLeft(byline).map((one) => one.byline)),
    "against: least sure start": ({ taken }) => most(taken.map(({ begins }) => Math.min(begins, 1 - begins))),
    "against: names left out in its type": (byline) =>
      most(
        linesLeft(byline).map(({ line }) =>
          line.role === "names" && hasSameType(line, byline.lines[0]) ? nameScore(line) : 0,
        ),
      ),
    "against: starts it does not have": ({ taken, names }) =>
      Math.abs(taken.filter(({ begins }) => begins > 0.5).length / names.length - 1),
    "against: odd letters": ({ names }) =>
      most(names.map(({ text }) => countOf(text, /[^\p{L} ,.'’‐-]|\p{Ll}{3}\p{Lu}|^\p{Ll}{4}/gu))),
    "against: a family name twice": ({ names }) =>
      names.length - new Set(names.map(({ name }) => personKey(name))).size,
    "against: opens with a figure": ({ lines }) => lines.some(({ text }) => /^\d{2}/.test(text)),
    "against: family name is an initial": ({ names }) => names.some(({ name }) => isInitials(name.family)),
    "against: lines between affiliations left out": (byline) =>
      linesLeft(byline).filter(
        ({ line }) =>
          ["names", "text"].includes(line.role) &&
          hasSameType(line, byline.lines[0]) &&
          line.below?.role === "organisation" &&
          line.linesAbove > byline.lines[0].linesAbove &&
          line.proseAbove === 0,
      ).length,
    names: ({ names }) => names.length,
    lines: ({ lines }) => lines.length,
    "against: words in the longest name": ({ names }) => most(names.map(({ printed }) => wordCount(printed))),
    "against: given names in one name": ({ names }) =>
      most(names.map(({ printed }) => printed.split(" ").filter(isGivenName).length)),
    "known family names": ({ names }) => shareOf(names, (one) => isKnownName(familyOf(one))),
    "known given names": ({ names }) =>
      shareOf(names, ({ name }) => isInitials(firstWord(name.given)) || isKnownName(firstWord(name.given))),
    "family names that recur": ({ names, front }) => shareOf(names, (one) => front.recurring.has(familyOf(one))),
    "neither known nor recurring": ({ names, front }) =>
      names.filter((one) => !isKnownName(familyOf(one)) && !front.recurring.has(familyOf(one))).length,
    "family name first": ({ names }) =>
      shareOf(names, ({ printed, name }) => fold(printed).startsWith(fold(name.family))),
    "addresses to names": ({ page, names }) => sumBy(page.lines, ({ text }) => countOf(text, /@/g)) / names.length,
    "mean plausibility": ({ names }) => meanOf(names, ({ name }) => namePlausibility(name)),
    capitals: ({ lines }) => lines[0].capitals,
    depth: ({ lines, page }) => depthOf(lines[0], page),
    "title on its page": ({ labelled }) => most(labelled.map(({ title }) => title)),
  },
};

/** The lists of authors that a page could have. */
export function bylinesOn(
  page: PreparedPage,
  front: Front,
  labelled: LabelledLine[],
  words: LabelledWord[],
): Candidate[] {
  const propose = (names: PrintedName[], witness: Witness): Candidate[] => {
    const lines = inPrintedOrder(uniq(names.flatMap((one) => one.lines)));
    if (!isNonEmpty(names) || !isNonEmpty(lines)) return [];
    const spelt = new Set(names.flatMap(({ printed }) => foldWords(printed).split(" ")));
    const isTaken = ({ token }: LabelledWord): boolean =>
      foldWords(token.text)
        .split(" ")
        .every((part) => spelt.has(part));
    const taken = words.filter((word) => lines.includes(word.token.line) && isTaken(word));
    const left = words.filter((word) => !isTaken(word));
    const findings = examine({ front, page, names, lines, labelled, taken, left }, CLUES);
    const last = lastOf(lines);
    const isCut = endsOpen(last) && depthOf(last, page) > FOOT && !last.below?.text.includes(" ");
    return [{ ...candidateOn(page.layout, lines, "creator", names, findings, witness), isCut }];
  };
  const marked = namesFromWords(words, 0.5);
  const weakest = least(marked.map(({ chance }) => chance));
  const lists = [
    namesFromWords(words, 0.8),
    namesFromWords(words, 0.2),
    namesFromWords(words, 0.05),
    weakest < 0.95 ? marked.filter(({ chance }) => chance > weakest) : [],
  ];
  const variants = uniqBy(lists, keyOf).filter((names) => keyOf(names) !== keyOf(marked));
  const markedLines = labelled.filter(({ byline }) => byline > 0.4).map(({ line }) => line);
  return [
    ...propose(marked, "labeller"),
    ...propose(namesFromLines(withWrapped(markedLines)), "lines"),
    ...propose(namesFromLines(plainByline(page)), "clues"),
    ...variants.flatMap((names) => propose(names, "variant")),
    ...corporateAuthorsOn(page).flatMap((name) => propose([name], "variant")),
  ];
}

const keyOf = (names: PrintedName[]): string => textsOf(names).join(";");

/** Some lines of a byline, and the lines of names that they run on into or from. */
function withWrapped(marked: PageLine[]): PageLine[] {
  const wraps = (upper: PageLine, lower: PageLine): boolean => endsOpen(upper) && isSetAsOne(upper, lower);
  // A set's iterator also visits what is added meanwhile.
  const lines = new Set(marked);
  for (const line of lines) {
    const { above, below } = line;
    if (below?.role === "names" && wraps(line, below)) lines.add(below);
    if (above?.role === "names" && wraps(above, line)) lines.add(above);
  }
  return [...lines];
}

/** What wording and type alone suggest: the names that are introduced, or else the first after the title, and their like. */
function plainByline(page: PreparedPage): PageLine[] {
  const title = largestRun(page);
  const people = inPrintedOrder(page.lines).filter(
    (line) =>
      (line.role === "names" || cue.BY_FIRST.test(line.folded)) && !title.includes(line) && !isOtherPerson(line),
  );
  const anchor = people.find(isIntroduced) ?? people.find((line) => line.linesAbove > (title[0]?.linesAbove ?? 0));
  if (!anchor || anchor.proseAbove > 4) return [];
  const continuesAddress = (line: PageLine): boolean =>
    (line.above?.role === "organisation" || line.above?.role === "place") && pitch(line.above, line) < 1.7;
  return people.filter(
    (line) =>
      line === anchor ||
      (hasSameType(line, anchor) && line.proseAbove === anchor.proseAbove && !continuesAddress(line)),
  );
}

/** A body may be the author where a page says that the work is by it. */
function corporateAuthorsOn({ lines }: PreparedPage): PrintedName[] {
  return lines
    .filter((line) => line.role !== "prose" && line.role !== "by" && isIntroduced(line))
    .flatMap((line) =>
      readValues("creator", line.text).flatMap((reading) => {
        const name = parseName(reading.text);
        return name?.corporate ? { ...reading, name, lines: [line] } : [];
      }),
    );
}

const endsOpen = (line: PageLine): boolean => /(?:[,&]| and| et| und| y)$/i.test(line.text);

function hasAffiliation(line: PageLine): boolean {
  if (line.words.some((word) => word.raised) || /@|[*∗†‡]/.test(line.text)) return true;
  const isAddress = (other: PageLine): boolean => ["organisation", "contact", "place"].includes(other.role);
  return linesFrom(line.below, "below", 2).some((other, at) => isAddress(other) && pitch(line, other) < 2.8 * (at + 1));
}
