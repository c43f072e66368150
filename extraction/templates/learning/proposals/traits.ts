import { centreX, centreY, isSameRow } from "../../../layout/geometry.ts";
import type { Line } from "../../../layout/model.ts";
import { round } from "../../../numbers.ts";
import { monthNumber } from "../../../values/dates/dates.ts";
import { COUNT_FIELDS, NAME_FIELDS } from "../../../values/model.ts";
import { foldWords } from "../../../values/text.ts";
import { printCondition } from "../../language/print.ts";
import { sizeNoise } from "../../language/vocabulary.ts";
import { allOf, type Argument, type Condition, not, referenceTo, testOf } from "../../model.ts";
import { firstWordOf } from "../examples/locate.ts";
import type { LocatedField } from "../examples/located-field.ts";
import type { Knowledge, LineOnPage } from "../knowledge.ts";

/** Something that may tell a line from the others. The less likely it is to hold across a class, the more it costs. */
export interface Trait {
  condition: Condition;
  cost: number;
}

/** A line of an example, by its place in that example's sequence. */
export interface Spot {
  located: LocatedField;
  at: number;
}

const trait = (cost: number, name: string, ...args: Argument[]): Trait => ({
  condition: testOf(name, ...args),
  cost,
});
const lineAt = ({ located, at }: Spot): Line | undefined => located.lines[at];
const placeOf = (spot: Spot): LineOnPage => ({ line: lineAt(spot)!, page: spot.located.page });

/** How far a region reaches past the examples' lines, as a share of the page. Titles of other lengths push lines about. */
const DRIFT = { across: 0.2, down: 0.12 };
/** A guard lets the type be this share larger or smaller. */
const GUARD_SLACK = 0.12;
/** How many lines before a value are searched for words that announce it. */
const LOOK_BACK = 3;

/** What the lines on which a field begins may have in common. */
export function traitsOf(field: string, spots: Spot[], { earlier, fixed, likelyPlaces }: Knowledge): Trait[] {
  const drifted = [...spots.map(placeOf), ...likelyPlaces];
  const before = (steps: number): Spot[] => spots.map(({ located, at }) => ({ located, at: at - steps }));
  const beside = spots.map((spot) => {
    const { located } = spot;
    const own = placeOf(spot).line.box;
    return { located, at: located.lines.findLastIndex(({ box }) => isSameRow(box, own) && box.right <= own.left) };
  });
  const farther = Array.from({ length: LOOK_BACK }, (_, steps) => fixedOpenings(before(steps + 1))).flat();
  // Examples may share an author, whose name is no label.
  const isAfterLabel = (spot: Spot): boolean => firstWordOf(field, spot.located.values, placeOf(spot).line) > 0;
  const ownOpenings = !NAME_FIELDS.has(field) || spots.every(isAfterLabel) ? fixedOpenings(spots) : [];
  return distinct([
    ...(NAME_FIELDS.has(field) ? [trait(0.3, "nameformat")] : []),
    ...(field === "date" ? [trait(0.3, "dateformat"), trait(1.2, "words", 1, 4)] : []),
    ...(field === "identifier" || COUNT_FIELDS.has(field) ? shapesOf(spots) : []),
    ...(field === "title"
      ? [
          trait(1, "largeststrsize"),
          trait(1.2, "samestyle", testOf("largest", testOf("words", 2))),
          trait(1.3, "largeststrsize", 0.2, 0.7),
        ]
      : []),
    ...(field === "title" && fixed.length > 0
      ? [trait(0.9, "largest", allOf(...fixed.map((text) => not(testOf("startslike", text)))))]
      : []),
    ...(field === "title" ? [{ condition: not(testOf("dateformat")), cost: 2 }] : []),
    ...(field === "abstract" ? [trait(1.2, "words", 6)] : []),
    ...(field === "title" || field === "publisher" ? [] : ownOpenings.map((condition) => ({ condition, cost: 0.8 }))),
    ...fixedOpenings(before(1)).map((opening) => trait(1.2, "follows", opening)),
    ...fixedOpenings(beside).map((opening) => trait(1.2, "rightof", opening)),
    ...farther.flatMap((opening) => [trait(1.6, "after", opening), trait(1.7, "below", opening)]),
    ...earlier.flatMap((name) => [
      trait(1.3, "follows", referenceTo(name)),
      trait(1.05, "under", referenceTo(name)),
      trait(1.1, "below", referenceTo(name)),
      trait(1.3, "above", referenceTo(name)),
    ]),
    ...["bold", "italic", "uppercase", "centred", "flushright"].map((name) => trait(1.8, name)),
    trait(1.6, "newsection"),
    trait(1.7, "gap", 1),
    sizeOf(spots.map(placeOf), 1.5),
    regionOf(spots.map(placeOf), 1.6),
    sizeOf(drifted, 1.45),
    regionOf(drifted, 1.55),
  ]);
}

/**
 * What else holds of every example's first line, and may well hold of all. It is not needed to find them, but keeps a rule
 * from taking another line in a document that lacks the right one.
 */
export function guardsOf(field: string, spots: Spot[], { earlier, likelyPlaces }: Knowledge): Condition[] {
  const holds = (condition: Condition): boolean => spots.every(({ located, at }) => located.truthOf(condition)[at]);
  // OCR only guesses a size. A date or a number is told by its shape.
  const isSizeTelling =
    field !== "date" && field !== "identifier" && spots.every(({ located }) => located.page.readFrom === "text");
  const title = referenceTo("title");
  const beside =
    earlier.includes("title") && NAME_FIELDS.has(field)
      ? [testOf("below", title), testOf("above", title), not(title)]
      : [];
  return [
    ...(NAME_FIELDS.has(field) ? [testOf("nameformat")] : []).filter(holds),
    ...beside.filter(holds).slice(0, 1),
    ...(isSizeTelling ? [sizeOf([...spots.map(placeOf), ...likelyPlaces], 0, GUARD_SLACK).condition] : []),
  ];
}

export function distinct(traits: Trait[]): Trait[] {
  return [...new Map(traits.map((one) => [printCondition(one.condition), one])).values()];
}

/** The words with which these lines open in most examples. Of a single example, only what looks like a label. */
export function fixedOpenings(spots: Spot[]): Condition[] {
  const openings = spots.map((spot) => openingOf(lineAt(spot)));
  const scanned = spots.some(({ located }) => located.page.readFrom !== "text");
  const shared = openings.flatMap((words, own) => {
    if (spots.length === 1) return spots.every((spot) => isLabel(lineAt(spot), words)) ? [words] : [];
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
  const others = right.map(foldWords);
  const differs = left.map(foldWords).findIndex((word, at) => word !== others[at]);
  return differs < 0 ? left.length : differs;
}

/** The shape of an identifier's figures, such as \d+-\d+. */
function shapesOf(spots: Spot[]): Trait[] {
  return spots.map(({ located }) => {
    const groups = located.values[0]?.match(/\d+/g) ?? [];
    const shape =
      groups.length > 1
        ? groups
            .map((group, at) => (at === 0 && group.length > 1 ? String.raw`\d{2,}` : String.raw`\d+`))
            .join(String.raw`\D{1,6}`)
        : String.raw`\d`;
    return trait(groups.length > 1 ? 1 : 0.7, "matches", shape);
  });
}

function sizeOf(places: LineOnPage[], cost: number, leastSlack = 0.06): Trait {
  const sizes = places.map(({ line }) => line.size);
  const slack = Math.max(leastSlack, ...places.map(({ page }) => sizeNoise(page)));
  return trait(cost, "size", round(Math.min(...sizes) * (1 - slack)), round(Math.max(...sizes) * (1 + slack)));
}

function regionOf(places: LineOnPage[], cost: number): Trait {
  const xs = places.map(({ line, page }) => centreX(line.box) / page.width);
  const ys = places.map(({ line, page }) => centreY(line.box) / page.height);
  const from = (all: number[], drift: number): number => Math.max(0, Math.floor((Math.min(...all) - drift) * 20) / 20);
  const to = (all: number[], drift: number): number => Math.min(1, Math.ceil((Math.max(...all) + drift) * 20) / 20);
  return trait(cost, "region", from(xs, DRIFT.across), from(ys, DRIFT.down), to(xs, DRIFT.across), to(ys, DRIFT.down));
}
