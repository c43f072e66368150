import { bylineText } from "../../layout/byline.ts";
import { type Name, parseName, parseNames, personKey } from "../../values/names/names.ts";
import { namePlausibility } from "../../values/plausibility.ts";
import { foldWords } from "../../values/text.ts";
import * as cue from "../../words/cues.ts";
import { everywhere, somewhere } from "../../words/lists.ts";
import { isTown } from "../../words/proper-names.ts";
import { isOffice, namesPart } from "../people.ts";
import { linesFrom, linesWhile, type PageLine, pitch, type PreparedPage } from "../prepared-page.ts";
import { thesisPageOf } from "./degree.ts";
import { bestOf, type RankedFront, type Particular } from "./particular.ts";
import { foldedOf, phrasesIn, type LineWord, tokensOf } from "./wording.ts";

const LABEL = everywhere("advisor", "chair of a committee");
const ADVISOR = somewhere("advisor");
/** The chair of a department approves every thesis of it. */
const OF_AN_OFFICE = somewhere("not an advisor");

const LEAST_NAME = 0.5;
/** So many lines under a label may be names. */
const MOST_LISTED = 4;
/** In type sizes: the room that may be left between a label and the name under it. */
const SIGNATURE_SPACE = 4.5;

interface NamedAdvisor {
  name: Name;
  lines: PageLine[];
  /** Whether the label can only be this name's. */
  isPlain: boolean;
}

/** Those whom the front matter of a thesis names as its advisors. */
export function advisorsIn(known: RankedFront): Particular[] {
  const pages = known.front.pages.filter((page) => !page.isDense);
  const isThesis = thesisPageOf(known) !== undefined || pages.some(({ displayed }) => cue.THESIS.test(displayed));
  if (!isThesis || known.front.pages[0]?.isDense) return [];
  const authors = bestOf("creator", known)?.candidate.readings.flatMap(({ text }) => parseName(text) ?? []) ?? [];
  const isOther = ({ name }: NamedAdvisor): boolean => authors.every((author) => personKey(author) !== personKey(name));
  return known.front.pages.flatMap((page) => page.lines.flatMap((line) => advisorsAt(line, page, isOther)));
}

/** `isOther` tells them from the author. */
function advisorsAt(line: PageLine, page: PreparedPage, isOther: (one: NamedAdvisor) => boolean): Particular[] {
  const tokens = tokensOf([line]);
  const [label] = phrasesIn(tokens, LABEL);
  if (!label || line.role === "prose" || OF_AN_OFFICE.test(line.folded)) return [];
  const isAdvisor = ADVISOR.test(foldedOf(tokens.slice(label.start, label.end)));
  const beside = namedBeside(line, tokens.slice(0, label.start), tokens.slice(label.end)).filter(isOther);
  return (beside.length > 0 ? beside : namedAround(line, isOther)).map((one) => ({
    field: "contributor",
    text: one.name.text,
    printed: one.name.printed,
    qualifiers: { role: "advisor", agent: { kind: "person" } },
    page,
    lines: one.lines,
    rule: isAdvisor ? "labelled as the advisor of a thesis" : "chairs the committee of a thesis",
    isSure: isAdvisor && one.isPlain && one.name.given !== "",
  }));
}

function peopleIn(text: string, lines: PageLine[]): NamedAdvisor[] {
  const isPerson = (name: Name): boolean => {
    const folded = foldWords(name.printed);
    return !name.corporate && namePlausibility(name) >= LEAST_NAME && !isOffice(folded) && !isTown(folded);
  };
  // After a name and a comma come its holder's title and address, unless "and" shows a list.
  const names = parseNames(text.replace(/_+|\.{3,}/g, " ").replace(/^[\s:]+/, ""));
  const listed = / (?:and|&|et|und|y|e) |;/.test(text) ? names : names.slice(0, 1);
  return listed.filter(isPerson).map((name) => ({ name, lines, isPlain: true }));
}

/** Those on a line that has no label of its own. */
const namedOn = (line: PageLine | undefined): NamedAdvisor[] =>
  line && !namesPart(line) ? peopleIn(bylineText(line), [line]) : [];

/** Those on a line and on the next ones, for as long as these are a list of names. */
function listedFrom(first: PageLine | undefined): NamedAdvisor[] {
  if (!first || namedOn(first).length === 0) return [];
  const isListed = (last: PageLine, line: PageLine): boolean =>
    namedOn(line).length > 0 && pitch(last, line) < 2.4 && line.left?.role !== "text";
  return linesWhile(first, "below", isListed, MOST_LISTED).flatMap(namedOn);
}

/** Those before a label on its own line, or else those after it. A family name may have been left to the next line. */
function namedBeside(line: PageLine, before: LineWord[], after: LineWord[]): NamedAdvisor[] {
  const textOf = (tokens: LineWord[]): string => tokens.map(({ word }) => word.text).join(" ");
  const trailing = textOf(after);
  const last = peopleIn(textOf(before), [line]).at(-1);
  if (last) return [last];
  const { below } = line;
  const wraps =
    trailing && below?.block === line.block && /^\p{Lu}\p{Ll}+\.?$/u.test(below.text) && !isTown(below.folded);
  if (!wraps) return peopleIn(trailing, [line]);
  const isPlain = below.text.endsWith(".") && !line.text.endsWith(".");
  return peopleIn(`${trailing} ${below.text}`, [line, below]).map((one) => ({ ...one, isPlain }));
}

/** Those that go with a label which stands alone: beside it, under it or, as with a signature, over it. */
function namedAround(line: PageLine, isOther: (one: NamedAdvisor) => boolean): NamedAdvisor[] {
  const { left, right, above, below } = line;
  const near = linesFrom(above, "above", 2).filter((other, at) => pitch(other, line) < 2.2 * (at + 1));
  const toLeft = namedOn(left).filter(isOther);
  const toRight = listedFrom(right).filter(isOther);
  const over = near.flatMap(namedOn).slice(0, 1).filter(isOther);
  const under = listedFrom(below && pitch(line, below) < SIGNATURE_SPACE ? below : undefined).filter(isOther);
  if (/:$| (?:by|par|por|von|of|de|door)$/i.test(line.text)) {
    if (toRight.length > 0) return toRight;
    // On a sheet for signatures, even a label with a colon may stand under its name.
    const isNearerOver = above && below && pitch(above, line) < 0.8 * pitch(line, below);
    const signed = isNearerOver ? namedOn(above).filter(isOther) : [];
    return signed.length > 0 ? signed.map((one) => ({ ...one, isPlain: false })) : under;
  }
  // A caption is set close under its name, and well apart from the next.
  const isCaption = over[0]?.lines[0] === above && above && below && pitch(above, line) < 0.5 * pitch(line, below);
  // In a table, names stand over and under the label too, in other rows.
  const sides = [toLeft, toRight.slice(0, 1), over, isCaption ? [] : under].filter((side) => side.length > 0);
  return (sides[0] ?? []).map((one) => ({ ...one, isPlain: sides.length === 1 }));
}
