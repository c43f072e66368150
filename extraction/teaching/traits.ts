import { centreX, centreY, isSameRow } from "../layout/geometry.ts";
import type { Line } from "../layout/model.ts";
import { round } from "../numbers.ts";
import { type Argument, type Condition, not, referenceTo, testOf } from "../templates/model.ts";
import { printCondition } from "../templates/print.ts";
import { sizeNoise } from "../templates/vocabulary.ts";
import { monthNumber } from "../values/dates.ts";
import { NAME_FIELDS } from "../values/model.ts";
import { foldWords } from "../values/text.ts";
import type { Sighting } from "./sighting.ts";

/** Something that may tell a line from the others. The less likely it is to hold across a class, the more it costs. */
export interface Trait {
  condition: Condition;
  cost: number;
}

/** A line of an example, by its place in that example's sequence. */
export interface Spot {
  sighting: Sighting;
  at: number;
}

const trait = (cost: number, name: string, ...args: Argument[]): Trait => ({
  condition: testOf(name, ...args),
  cost,
});
const lineAt = ({ sighting, at }: Spot): Line | undefined => sighting.lines[at];

/** How far a region reaches past the examples' lines, as a share of the page. Titles of other lengths push lines about. */
const DRIFT = { across: 0.2, down: 0.12 };
/** How many lines before a value are searched for words that announce it. */
const LOOK_BACK = 3;

/** What the lines on which a field begins may have in common. `earlier` are the fields that already have a rule. */
export function traitsOf(field: string, spots: Spot[], earlier: string[]): Trait[] {
  const before = (steps: number): Spot[] => spots.map(({ sighting, at }) => ({ sighting, at: at - steps }));
  const beside = spots.map(({ sighting, at }) => ({
    sighting,
    at: sighting.lines.findLastIndex(
      ({ box }) => isSameRow(box, sighting.lines[at]!.box) && box.right <= sighting.lines[at]!.box.left,
    ),
  }));
  const farther = Array.from({ length: LOOK_BACK }, (_, steps) => fixedOpenings(before(steps + 1))).flat();
  return distinct([
    ...(NAME_FIELDS.has(field) ? [trait(0.3, "nameformat")] : []),
    ...(field === "date" ? [trait(0.3, "dateformat"), trait(1.2, "words", 1, 4)] : []),
    ...(field === "identifier" ? shapesOf(spots) : []),
    ...(field === "title"
      ? [trait(1, "largeststrsize"), trait(1.2, "largest", testOf("words", 2)), trait(1.3, "largeststrsize", 0.2, 0.7)]
      : []),
    ...(field === "title" ? [{ condition: not(testOf("dateformat")), cost: 2 }] : []),
    ...(field === "abstract" ? [trait(1.2, "words", 6)] : []),
    ...(field === "title" || field === "publisher"
      ? []
      : fixedOpenings(spots).map((condition) => ({ condition, cost: 0.8 }))),
    ...fixedOpenings(before(1)).map((opening) => trait(1.2, "follows", opening)),
    ...fixedOpenings(beside).map((opening) => trait(1.2, "rightof", opening)),
    ...farther.flatMap((opening) => [trait(1.6, "after", opening), trait(1.7, "below", opening)]),
    ...earlier.flatMap((name) => [
      trait(1.3, "follows", referenceTo(name)),
      trait(1.1, "below", referenceTo(name)),
      trait(1.3, "above", referenceTo(name)),
    ]),
    ...["bold", "italic", "uppercase", "centred", "flushright"].map((name) => trait(1.8, name)),
    trait(1.6, "newsection"),
    trait(1.7, "gap", 1),
    sizeOf(spots),
    regionOf(spots),
  ]);
}

export function distinct(traits: Trait[]): Trait[] {
  return [...new Map(traits.map((one) => [printCondition(one.condition), one])).values()];
}

/** The words with which these lines open in most examples. Of a single example, only what looks like a label. */
export function fixedOpenings(spots: Spot[]): Condition[] {
  const openings = spots.map((spot) => openingOf(lineAt(spot)));
  const scanned = spots.some(({ sighting }) => sighting.page.readFrom !== "text");
  const shared = openings.flatMap((words, own) => {
    if (spots.length === 1) return isLabel(lineAt(spots[0]!), words) ? [words] : [];
    const lengths = openings
      .flatMap((other, at) => (at === own ? [] : sharedLength(words, other)))
      .sort((a, b) => b - a);
    return [words.slice(0, lengths[Math.ceil(spots.length / 2) - 1] ?? 0)];
  });
  const texts = new Set(shared.map((words) => words.join(" ").replace(/\P{L}+$/u, "")));
  return [...texts]
    .filter((text) => text.length > 1 && !/^\p{Ll}+ /u.test(text) && !/^(?:the|an?|on|we|this|in)$/i.test(text))
    .map((text) => testOf(scanned ? "startslike" : "startswith", text));
}

const MOST_FIXED_WORDS = 4;

/** A line's first words, up to any that change from one issue to the next. */
function openingOf(line: Line | undefined): string[] {
  const words = (line?.text ?? "")
    .replace(/(?<=\p{L})[\W_]*\d/u, " 0")
    .split(" ")
    .slice(0, MOST_FIXED_WORDS);
  const changing = words.findIndex((word) => /\d/.test(word) || monthNumber(word) !== undefined);
  const label = words.findIndex((word) => word.endsWith(":")) + 1;
  return words.slice(0, Math.min(changing < 0 ? Infinity : changing, label || Infinity));
}

function isLabel(line: Line | undefined, words: string[]): boolean {
  return (
    line !== undefined && (words.at(-1)?.endsWith(":") || line.words.length === 1 || /\p{L}\W*\d/u.test(line.text))
  );
}

function sharedLength(left: string[], right: string[]): number {
  const differs = left.findIndex((word, at) => at >= right.length || foldWords(word) !== foldWords(right[at]!));
  return differs < 0 ? left.length : differs;
}

/** The shape of an identifier's figures, such as \d+-\d+. */
function shapesOf(spots: Spot[]): Trait[] {
  return spots.map(({ sighting }) => {
    const groups = sighting.values[0]?.match(/\d+/g) ?? [];
    const shape = groups.length > 1 ? groups.map(() => String.raw`\d+`).join(String.raw`\D{1,6}`) : String.raw`\d`;
    return trait(groups.length > 1 ? 1 : 0.7, "matches", shape);
  });
}

function sizeOf(spots: Spot[]): Trait {
  const sizes = spots.map((spot) => lineAt(spot)!.size);
  const slack = Math.max(0.06, ...spots.map(({ sighting }) => sizeNoise(sighting.page)));
  return trait(1.5, "size", round(Math.min(...sizes) * (1 - slack)), round(Math.max(...sizes) * (1 + slack)));
}

function regionOf(spots: Spot[]): Trait {
  const xs = spots.map((spot) => centreX(lineAt(spot)!.box) / spot.sighting.page.width);
  const ys = spots.map((spot) => centreY(lineAt(spot)!.box) / spot.sighting.page.height);
  const from = (all: number[], drift: number): number => Math.max(0, Math.floor((Math.min(...all) - drift) * 20) / 20);
  const to = (all: number[], drift: number): number => Math.min(1, Math.ceil((Math.max(...all) + drift) * 20) / 20);
  return trait(1.6, "region", from(xs, DRIFT.across), from(ys, DRIFT.down), to(xs, DRIFT.across), to(ys, DRIFT.down));
}
