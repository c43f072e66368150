import { type NonEmpty, splitAt } from "../../common/non-empty.ts";
import { type Candidate, textOf } from "../metadata/witnesses/candidate.ts";
import { parseName } from "../values/names/names.ts";
import { digitsOf, fold, foldWords, similarity, textsOf } from "../values/text.ts";
import type { Labelled } from "./document.ts";
import { digestOf } from "./verdicts.ts";

/** Catalogues tidy what they copy, so a label is not always the printed text to the letter. */
const SAME_TEXT = 0.95;
const SAME_ABSTRACT = 0.88;

/** Whether a candidate is right. Nothing if the document's labels do not say. */
export function judge(
  candidate: Pick<Candidate, "field" | "readings" | "doubts">,
  document: Labelled,
): boolean | undefined {
  const { field, readings } = candidate;
  const wanted = document.values[field];
  if (!wanted) {
    const verdicts = document.verdicts[field];
    const digest = digestOf(candidate);
    // The number of a journal or of proceedings is true of a paper, but is not its own.
    if (verdicts?.right.includes(digest)) return !candidate.doubts.some(({ code }) => code === "numbers-the-journal");
    // A work has one type.
    return verdicts?.wrong.includes(digest) || (field === "type" && verdicts?.right.length) ? false : undefined;
  }
  const text = textOf(candidate);
  switch (field) {
    case "creator":
      return isSameList(textsOf(readings), wanted);
    case "contributor":
      return wanted.some((name) => isSameName(text, name));
    case "subject":
      return fold(text) === fold(wanted.join());
    case "date":
      return wanted.some((date) => text.startsWith(date));
    case "identifier":
      return wanted.some((number) => isSameNumber(text, number)) || (extendsLabel(text, wanted) ? undefined : false);
    case "publisher":
      return wanted.some((body) => isSameBody(text, body));
    default:
      return wanted.some((value) => similarity(text, value) >= (field === "abstract" ? SAME_ABSTRACT : SAME_TEXT));
  }
}

function isSameList(read: string[], wanted: string[]): boolean {
  const left = [...wanted];
  const isPaired = (name: string): boolean => {
    const at = left.findIndex((other) => isSameName(name, other));
    if (at >= 0) left.splice(at, 1);
    return at >= 0;
  };
  return read.length === wanted.length && read.every(isPaired);
}

/** Given names first. A label may have initials where the page has names, and may lack the middle ones. */
export function partsOfName(text: string): NonEmpty<string> {
  const name = parseName(text);
  return splitAt(foldWords(name ? `${name.given} ${name.family}`.replace(/['’]/g, "") : text), " ");
}

function isSameName(read: string, wanted: string): boolean {
  const ours = partsOfName(read);
  const theirs = partsOfName(wanted);
  if (ours.join("") === theirs.join("")) return true;
  return ours.at(-1) === theirs.at(-1) && ours[0][0] === theirs[0][0] && ours.length <= theirs.length + 2;
}

/** The same figures and closing letter, and not bare figures where the label names a series. */
function isSameNumber(read: string, wanted: string): boolean {
  const ending = (text: string): string => /\d[a-z]$/.exec(fold(text))?.[0] ?? "";
  const isNamed = /\p{L}/u.test(read) || !/\p{L}/u.test(wanted);
  return digitsOf(read) === digitsOf(wanted) && ending(read) === ending(wanted) && isNamed;
}

/** A label may leave out a revision that the page prints. */
const extendsLabel = (read: string, wanted: string[]): boolean =>
  wanted.some((number) => read.startsWith(`${number} `));

/** One may add a campus or a legal form to the other. */
function isSameBody(read: string, wanted: string): boolean {
  const [short = "", long = ""] = [fold(read), fold(wanted)].sort((a, b) => a.length - b.length);
  return long.includes(short) && short.length >= 0.55 * long.length;
}
