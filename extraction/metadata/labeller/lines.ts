import { maxBy, sumBy, zip } from "es-toolkit";
import { isSameRow } from "../../layout/geometry.ts";
import { groupBy } from "../../lists.ts";
import { remembered } from "../../remembered.ts";
import type { Front } from "../front.ts";
import { chanceOf, modelNamed, type Models, scoreRow } from "../models.ts";
import { hasSameType, type PreparedPage, type PageLine } from "../prepared-page.ts";
import { LINE_FEATURES, lineRows, NEIGHBOURS } from "./line-features.ts";

// Lines are labelled twice: each by its own looks, and then again knowing what the lines around it seemed to be.

export const LABELS = ["title", "byline"] as const;
export type LineLabel = (typeof LABELS)[number];

/** A line that could be part of a title or a byline, and the chance of each. */
export interface LabelledLine extends Record<LineLabel, number> {
  line: PageLine;
  page: PreparedPage;
  row: Float32Array;
}

/** No title or byline starts under this much prose. A later page of text can only have one at its head. */
const MOST_PROSE_ABOVE = { first: 2, later: 1 };
const MOST_LINES_ABOVE_IN_TEXT = 25;

/** The lines that are worth labelling, with their features. */
export const unlabelledLines = remembered((front: Front): LabelledLine[] =>
  front.pages.flatMap((page, place) => {
    const isWorthIt = ({ role, proseAbove, linesAbove, text }: PageLine): boolean => {
      if (!/\p{L}/u.test(text)) return false;
      if (place === 0) return role !== "prose" || proseAbove <= MOST_PROSE_ABOVE.first;
      return proseAbove <= MOST_PROSE_ABOVE.later && (!page.isDense || linesAbove < MOST_LINES_ABOVE_IN_TEXT);
    };
    const lines = page.lines.filter(isWorthIt);
    return zip(lines, lineRows(lines, page, front)).map(([line, row]) => ({ line, page, row, title: 0, byline: 0 }));
  }),
);

/** Each line's labels. A missing neighbour may be looked up too, and has none. */
export type LabelsByLine = Map<PageLine | undefined, LabelledLine>;
export const labelsByLine = (lines: LabelledLine[]): LabelsByLine => new Map(lines.map((one) => [one.line, one]));

export function labelled(lines: LabelledLine[], models: Models, round: "first" | "second"): LabelledLine[] {
  const title = modelNamed(models, `line-title-${round}`);
  const byline = modelNamed(models, `line-byline-${round}`);
  return lines.map((one) => ({
    ...one,
    title: chanceOf(scoreRow(title, one.row)),
    byline: chanceOf(scoreRow(byline, one.row)),
  }));
}

/** How a line stands to the likeliest line of a label on its page. */
const TO_LIKELIEST: Record<string, (line: PageLine, likeliest: PageLine) => number | boolean> = {
  "lines from": (line, likeliest) => line.linesAbove - likeliest.linesAbove,
  "distance from": (line, likeliest) => (line.box.top - likeliest.box.top) / likeliest.size,
  "size to": (line, likeliest) => line.size / likeliest.size,
  "type of": hasSameType,
  "row of": (line, likeliest) => isSameRow(line.box, likeliest.box),
};

export const SECOND_FEATURES = [
  ...LINE_FEATURES,
  ...LABELS.flatMap((label) => [
    label,
    ...Object.keys(NEIGHBOURS).map((place) => `${place}: ${label}`),
    ...Object.keys(TO_LIKELIEST).map((name) => `${name} the likeliest ${label}`),
    ...["behind the likeliest", "likeliest on other pages", "all above", "in its type"].map(
      (name) => `${name}: ${label}`,
    ),
  ]),
];

/** Most lines are plainly neither, and no neighbour would change that. */
const isHopeful = ({ title, byline }: LabelledLine): boolean => title + byline > 0.001;

/** The lines that are worth a second round, with rows of `SECOND_FEATURES`, which add the first round's chances. */
export function withSurroundings(lines: LabelledLine[]): LabelledLine[] {
  const byLine = labelsByLine(lines);
  return [...groupBy(lines, ({ page }) => page)].flatMap(([page, own]) => {
    const surroundings = LABELS.map((label) => {
      const likeliest = maxBy(own, (one) => one[label]);
      const elsewhere = Math.max(0, ...lines.filter((one) => one.page !== page).map((one) => one[label]));
      const likely = own.filter((one) => one[label] > 0.05);
      return ({ line, [label]: chance }: LabelledLine): number[] => [
        chance,
        ...Object.values(NEIGHBOURS).map((neighbourOf) => byLine.get(neighbourOf(line))?.[label] ?? -1),
        ...Object.values(TO_LIKELIEST).map((relation) => Number(relation(line, likeliest.line))),
        likeliest[label] - chance,
        elsewhere,
        sumBy(likely, (one) => (one.line.box.bottom <= line.box.top ? one[label] : 0)),
        sumBy(likely, (one) => (one.line !== line && hasSameType(line, one.line) ? one[label] : 0)),
      ];
    });
    return own.filter(isHopeful).map((one) => {
      const added = surroundings.flatMap((around) => around(one));
      const row = new Float32Array(SECOND_FEATURES.length);
      row.set(one.row);
      row.set(added, one.row.length);
      return { ...one, row };
    });
  });
}

export function labelLines(front: Front, models: Models): LabelledLine[] {
  const first = labelled(unlabelledLines(front), models, "first");
  const second = labelsByLine(labelled(withSurroundings(first), models, "second"));
  return first.map((one) => second.get(one.line) ?? one);
}
