import { COUNT_FIELDS, NAME_FIELDS } from "../../../values/model.ts";
import { anyOf, BEGIN, type Condition, allOf, not, referenceTo, type Rule, testOf } from "../../model.ts";
import { fixedOpenings, type Spot } from "../proposals/traits.ts";
import type { LineRange } from "./locate.ts";
import type { LocatedField } from "./located-field.ts";

export type Extent = Pick<Rule, "end" | "keep">;

/** Where a field's values stand in one example. */
export interface ValueRun extends LineRange {
  located: LocatedField;
}

const ONE_LINE_FIELDS = new Set(["date", "identifier", ...COUNT_FIELDS]);
/** How many lines after a byline are searched for the heading that closes it. */
const LOOK_AHEAD = 14;

const likeFirst = testOf("samestyle", referenceTo(BEGIN));
const GAPS = [0.5, 0.9, 1.5, 2.5].map((sizes) => testOf("gap", sizes));

export const endingBefore = (condition: Condition): Extent => ({ end: { condition, inclusive: "before" } });

/** How far a run may reach and which of its lines count, with the likeliest to carry over first. */
export function extentsOf(field: string, runs: ValueRun[], earlier: string[]): Extent[] {
  if (ONE_LINE_FIELDS.has(field)) return [{}];
  const after = (steps: number): Spot[] => runs.map(({ located, end }) => ({ located, at: end + steps }));
  /** It would not have cut any example's value short. */
  const isSafe = (condition: Condition): boolean =>
    runs.every(
      ({ located, begin, end }) =>
        !located
          .truthOf(condition, begin)
          .slice(begin + 1, end + 1)
          .includes(true),
    );
  const closes = (condition: Condition): number =>
    runs.filter(({ located, begin, end }) => located.truthOf(condition, begin)[end + 1] ?? true).length;

  const isScanned = runs.some(({ located }) => located.page.readFrom !== "text");
  const others = earlier.map(referenceTo);
  const changes = [testOf("sizechange"), testOf("stylechange")];
  const stops = [...changes, ...fixedOpenings(after(1)), ...others, ...GAPS.toReversed(), testOf("newsection")];
  const wording = NAME_FIELDS.has(field) ? [not(testOf("nameformat"))] : [testOf("dateformat"), testOf("nameformat")];
  const safe = [...stops, ...wording].filter(isSafe);
  const whole = safe.filter((condition) => closes(condition) === runs.length);
  const partial = safe.filter((condition) => closes(condition) > 0 && !whole.includes(condition));
  const pairs = partial.flatMap((one, at) => partial.slice(at + 1).map((other) => anyOf(one, other)));
  // Another document may lack the heading or the change of type that ends the examples, so an end has guards.
  const gap = GAPS.slice(1).find(isSafe);
  const change = changes
    .toReversed()
    .find((condition) => isSafe(condition) && (!isScanned || condition === changes[0]));
  const guarded = (condition: Condition, ...guards: (Condition | undefined)[]): Extent => {
    const parts = condition.kind === "or" ? condition.operands : [condition];
    const isNew = (guard: Condition): boolean =>
      ![GAPS, changes].some((kind) => kind.includes(guard) && parts.some((part) => kind.includes(part)));
    return endingBefore(anyOf(condition, ...guards.filter((guard) => guard !== undefined).filter(isNew)));
  };
  const closing = [...whole, ...pairs.filter((condition) => closes(condition) === runs.length), ...partial].slice(0, 5);
  const tight = [
    ...closing.map((condition) => guarded(condition, change, gap)),
    ...closing.slice(0, 2).map(endingBefore),
  ];
  if (!NAME_FIELDS.has(field)) return [...tight, {}];

  // A byline may be strewn with affiliations, and another document's may be far longer than any example's.
  const names = testOf("nameformat");
  const headings = Array.from({ length: LOOK_AHEAD }, (_, steps) => fixedOpenings(after(steps + 1))).flat();
  const reaches = (condition: Condition): boolean =>
    isSafe(condition) && runs.every(({ located, begin, end }) => located.truthOf(condition, begin).includes(true, end));
  const loose = [...headings, ...others, ...GAPS.toReversed()].filter(reaches).slice(0, 4);
  const prose = [allOf(testOf("words", 10), not(names))].find(isSafe);
  const isSetApart = change !== undefined && closes(change) === runs.length;
  // A list that wraps may leave a family name alone on its last line.
  const wrapping = isSetApart ? [allOf(anyOf(names, testOf("words", 1, 1)), likeFirst)] : [];
  const keeps = [
    ...wrapping,
    allOf(names, likeFirst),
    names,
    likeFirst,
    allOf(names, testOf("aligned", referenceTo(BEGIN))),
  ];
  const strewn = keeps.flatMap((keep) =>
    loose.map((condition) => ({ ...guarded(condition, GAPS.slice(3).find(isSafe), prose), keep })),
  );
  // Where the names are set apart by their type, that says where they end better than their wording does.
  const bySetting = isSetApart && gap ? [{ ...guarded(gap), keep: likeFirst }] : [];
  return [...strewn.slice(0, loose.length), ...bySetting, ...tight, ...strewn.slice(loose.length), {}];
}
