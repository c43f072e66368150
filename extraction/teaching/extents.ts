import { anyOf, BEGIN, type Condition, allOf, not, referenceTo, type Rule, testOf } from "../templates/model.ts";
import { NAME_FIELDS } from "../values/model.ts";
import type { Beginning } from "./beginnings.ts";
import type { Sighting } from "./sighting.ts";
import { fixedOpenings, type Spot } from "./traits.ts";

export type Extent = Pick<Rule, "end" | "keep">;

const ONE_LINE_FIELDS = new Set(["date", "identifier"]);
/** How many lines after a byline are searched for the heading that closes it. */
const LOOK_AHEAD = 14;

const likeFirst = testOf("samestyle", referenceTo(BEGIN));
const GAPS = [0.5, 0.9, 1.5, 2.5].map((sizes) => testOf("gap", sizes));

/** How far a run may reach and which of its lines count, with the likeliest to carry over first. */
export function extentsOf(field: string, { places }: Beginning, sightings: Sighting[], earlier: string[]): Extent[] {
  if (ONE_LINE_FIELDS.has(field)) return [{}];
  const runs = sightings.flatMap((sighting, example) => (places[example] ? { sighting, ...places[example] } : []));
  const after = (steps: number): Spot[] => runs.map(({ sighting, end }) => ({ sighting, at: end + steps }));
  const before = (condition: Condition): Extent => ({ end: { condition, inclusive: "before" } });
  /** It would not have cut any example's value short. */
  const isSafe = (condition: Condition): boolean =>
    runs.every(
      ({ sighting, begin, end }) =>
        !sighting
          .truthOf(condition, begin)
          .slice(begin + 1, end + 1)
          .includes(true),
    );
  const closes = (condition: Condition): number =>
    runs.filter(({ sighting, begin, end }) => sighting.truthOf(condition, begin)[end + 1] ?? true).length;

  const others = earlier.map(referenceTo);
  const changes = [testOf("sizechange"), testOf("stylechange")];
  const stops = [...changes, ...fixedOpenings(after(1)), ...others, ...GAPS.toReversed(), testOf("newsection")];
  const wording = NAME_FIELDS.has(field) ? [not(testOf("nameformat"))] : [testOf("dateformat"), testOf("nameformat")];
  const safe = [...stops, ...wording].filter(isSafe);
  const whole = safe.filter((condition) => closes(condition) === runs.length);
  const partial = safe.filter((condition) => closes(condition) > 0 && !whole.includes(condition));
  const pairs = partial.flatMap((one, at) => partial.slice(at + 1).map((other) => anyOf(one, other)));
  // Another document may lack the heading or the change of type that ends the examples. Their white space is a second guard.
  const gap = whole.find((condition) => GAPS.includes(condition) && condition !== GAPS[0]);
  const guarded = whole.map((condition) => (gap && !GAPS.includes(condition) ? anyOf(condition, gap) : condition));
  const tight = [...guarded, ...pairs.filter((condition) => closes(condition) === runs.length), ...partial]
    .slice(0, 6)
    .map(before);
  if (!NAME_FIELDS.has(field)) return [...tight, {}];

  // A byline may be strewn with affiliations, and another document's may be far longer than any example's.
  const names = testOf("nameformat");
  const headings = Array.from({ length: LOOK_AHEAD }, (_, steps) => fixedOpenings(after(steps + 1))).flat();
  const loose = [...headings, ...others, testOf("dateformat"), ...GAPS.toReversed()]
    .filter(
      (condition) =>
        isSafe(condition) &&
        runs.every(({ sighting, begin, end }) => sighting.truthOf(condition, begin).includes(true, end)),
    )
    .slice(0, 5);
  const keeps = [allOf(names, likeFirst), names, likeFirst, allOf(names, testOf("aligned", referenceTo(BEGIN)))];
  return [...keeps.flatMap((keep) => loose.map((condition) => ({ ...before(condition), keep }))), ...tight, {}];
}
