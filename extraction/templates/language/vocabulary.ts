import { maxBy } from "es-toolkit";
import { bylineText } from "../../layout/byline.ts";
import { centreX, centreY, isSameRow } from "../../layout/geometry.ts";
import type { Box, Line, Page } from "../../layout/model.ts";
import { remembered } from "../../remembered.ts";
import { runPattern } from "../../syntax/pattern-limit.ts";
import { compilePattern } from "../../syntax/pattern.ts";
import { parseNames } from "../../values/names/names.ts";
import { namePlausibility, PLAUSIBLE, plausibility } from "../../values/plausibility.ts";
import { isCapitals } from "../../values/text.ts";
import { LIKE_ERRORS, phraseAt, phraseOf, tokensOf } from "../running/phrase.ts";
import { type LineInBlock, isUnder, lineTokens, type Sequence } from "../running/sequence.ts";

/** Whether a condition holds for the line at this index of a sequence. */
export type Predicate = (at: number) => boolean;

export type Parameter = "number" | "fraction" | "text" | "pattern" | "condition";

export interface LineTest {
  parameters: Parameter[];
  /** Values for the last parameters, which may then be left out. */
  defaults?: number[];
  /** A condition among the arguments arrives as a predicate. */
  on(sequence: Sequence, ...args: never[]): Predicate;
}

/** Sizes closer than this share are the same: a hair for set type, more where they were measured on a scan. */
const SIZE_NOISE = { text: 0.02, scan: 0.15 };
/** A line is centred when its middle is within this share of the page's width from the page's middle. */
const CENTRE_SLACK = 0.04;
/** Edges line up when they are within this many type sizes. */
const EDGE_SLACK = 0.8;
/** Fewer letters and digits than this make a logo, a drop capital or a speck, however large. */
const LEAST_LARGE_CHARACTERS = 2;

export const sizeNoise = (page: Page): number => (page.readFrom === "text" ? SIZE_NOISE.text : SIZE_NOISE.scan);

const sameSize = (a: Line, b: Line, page: Page): boolean =>
  Math.abs(a.size - b.size) <= sizeNoise(page) * Math.max(a.size, b.size);

const sameStyle = (a: Line, b: Line, page: Page): boolean =>
  sameSize(a, b, page) && a.bold === b.bold && a.italic === b.italic;

const isNameLine = remembered((line: Line): boolean => {
  const names = parseNames(bylineText(line));
  const likely = names.filter((name) => !name.corporate && namePlausibility(name) >= PLAUSIBLE);
  return likely.length > 0 && likely.length >= names.length / 2;
});

const isDateLine = remembered(({ text }: Line): boolean => plausibility("date", text) >= PLAUSIBLE);

/** White space between two lines, in type sizes. A jump back up the page, to a new column, is an endless gap. */
function gapBetween(upper: Line, lower: Line): number {
  if (isSameRow(upper.box, lower.box)) return 0;
  if (lower.box.top < upper.box.top) return Infinity;
  return (lower.box.top - upper.box.bottom) / Math.max(1, Math.min(upper.size, lower.size));
}

const each =
  ({ entries }: Sequence, holds: (line: Line, entry: LineInBlock) => boolean): Predicate =>
  (at) => {
    const entry = entries[at];
    return entry !== undefined && holds(entry.line, entry);
  };

const linesWhere = ({ entries }: Sequence, holds: Predicate): Line[] =>
  entries.filter((_, at) => holds(at)).map(({ line }) => line);

function ofLine(holds: (line: Line, page: Page, entry: LineInBlock) => boolean): LineTest {
  return { parameters: [], on: (sequence) => each(sequence, (line, entry) => holds(line, sequence.page, entry)) };
}

function ofChange(sequence: Sequence, changed: (previous: LineInBlock, entry: LineInBlock) => boolean): Predicate {
  return (at) => {
    const previous = sequence.entries[at - 1];
    const entry = sequence.entries[at];
    return previous !== undefined && entry !== undefined && changed(previous, entry);
  };
}

function ofPhrase(where: "anywhere" | "start" | "whole", fuzzy: boolean): LineTest {
  const on = (sequence: Sequence, text: string): Predicate => {
    const phrase = phraseOf(text, fuzzy ? LIKE_ERRORS : 0);
    return each(sequence, (line) => {
      // A phrase of signs alone, such as "©", has no tokens.
      if (phrase.letters === "") {
        if (where === "whole") return line.text === text;
        return where === "start" ? line.text.startsWith(text) : line.text.includes(text);
      }
      const tokens = lineTokens(line);
      if (where === "anywhere") return tokens.some((_, start) => phraseAt(tokens, start, phrase));
      const found = phraseAt(tokens, 0, phrase);
      return found !== undefined && (where === "start" || found.end === tokens.length);
    });
  };
  return { parameters: ["text"], on };
}

/** Holds for a line that stands in this relation to some line that meets the condition. */
function ofRelation(related: (line: Line, other: Line, page: Page) => boolean): LineTest {
  const on = (sequence: Sequence, condition: Predicate): Predicate => {
    const others = linesWhere(sequence, condition);
    return each(sequence, (line) => others.some((other) => related(line, other, sequence.page)));
  };
  return { parameters: ["condition"], on };
}

function ofPlace(holds: (at: number, first: number, last: number) => boolean): LineTest {
  const on = ({ entries }: Sequence, condition: Predicate): Predicate => {
    const first = entries.findIndex((_, at) => condition(at));
    const last = entries.findLastIndex((_, at) => condition(at));
    return (at) => first >= 0 && holds(at, first, last);
  };
  return { parameters: ["condition"], on };
}

function largestOf(sequence: Sequence, among: Predicate): Predicate {
  const lines = linesWhere(sequence, among).filter(
    (line) => lineTokens(line).join("").length >= LEAST_LARGE_CHARACTERS,
  );
  const largest = maxBy(lines, ({ size }) => size);
  const chosen = new Set(lines.filter((line) => largest && sameSize(line, largest, sequence.page)));
  return each(sequence, (line) => chosen.has(line));
}

function inRegion(sequence: Sequence, left: number, top: number, right: number, bottom: number): Predicate {
  return each(sequence, ({ box }) => {
    const x = centreX(box) / sequence.page.width;
    const y = centreY(box) / sequence.page.height;
    return x >= left && x <= right && y >= top && y <= bottom;
  });
}

function isCentred({ box }: Line, page: Page, { block }: LineInBlock): boolean {
  if (block.lines.length > 1 && block.alignment === "centre") return true;
  return block.alignment !== "justified" && Math.abs(centreX(box) / page.width - 0.5) <= CENTRE_SLACK;
}

function linesUp(a: Line, b: Line): boolean {
  const edges = ({ left, right }: Box): number[] => [left, right, (left + right) / 2];
  const others = edges(b.box);
  return edges(a.box).some((edge, at) => Math.abs(edge - (others[at] ?? Infinity)) <= EDGE_SLACK * b.size);
}

const TESTS = {
  // What a line says
  contains: ofPhrase("anywhere", false),
  startswith: ofPhrase("start", false),
  equals: ofPhrase("whole", false),
  like: ofPhrase("anywhere", true),
  startslike: ofPhrase("start", true),
  matches: {
    parameters: ["pattern"],
    on: (sequence, source: string) => {
      const pattern = compilePattern(source);
      return each(sequence, ({ text }) => runPattern(`pattern "${source}"`, () => pattern.test(text)));
    },
  },
  nameformat: ofLine(isNameLine),
  dateformat: ofLine(isDateLine),
  uppercase: ofLine(({ text }) => isCapitals(text)),
  words: {
    parameters: ["number", "number"],
    defaults: [Infinity],
    on: (sequence, least: number, most: number) =>
      each(sequence, ({ words }) => words.length >= least && words.length <= most),
  },
  any: ofLine(() => true),

  // How it looks
  bold: ofLine((line) => line.bold),
  italic: ofLine((line) => line.italic),
  font: {
    parameters: ["text"],
    on: (sequence, name: string) => {
      const squeezed = (text: string): string => tokensOf(text).join("");
      return each(sequence, ({ font }) => squeezed(font ?? "").includes(squeezed(name)));
    },
  },
  size: {
    parameters: ["number", "number"],
    defaults: [Infinity],
    on: (sequence, least: number, most: number) => each(sequence, ({ size }) => size >= least && size <= most),
  },
  largeststrsize: {
    parameters: ["fraction", "fraction"],
    defaults: [0, 1],
    on: (sequence, top: number, bottom: number) => largestOf(sequence, inRegion(sequence, 0, top, 1, bottom)),
  },

  // Where it stands
  region: { parameters: ["fraction", "fraction", "fraction", "fraction"], on: inRegion },
  centred: ofLine(isCentred),
  flushleft: ofLine((_line, _page, { block }) => block.alignment === "left" || block.alignment === "justified"),
  flushright: ofLine((_line, _page, { block }) => block.alignment === "right"),

  // How it differs from the line before
  sizechange: {
    parameters: ["number"],
    defaults: [1],
    on: (sequence, points: number) =>
      ofChange(
        sequence,
        // Sizes are rounded so that 11.96 and 11 differ by one point, as their author meant.
        ({ line: a }, { line: b }) => Math.abs(a.size - b.size) >= points - 0.1 && !sameSize(a, b, sequence.page),
      ),
  },
  stylechange: {
    parameters: [],
    on: (sequence) => ofChange(sequence, (a, b) => !sameStyle(a.line, b.line, sequence.page)),
  },
  gap: {
    parameters: ["number"],
    defaults: [1],
    on: (sequence, sizes: number) => ofChange(sequence, (a, b) => gapBetween(a.line, b.line) >= sizes),
  },
  newsection: {
    parameters: [],
    on: (sequence) => (at) => sequence.entries[at]?.block !== sequence.entries[at - 1]?.block,
  },
  onesection: {
    parameters: [],
    on: (sequence) => (at) => sequence.entries[at]?.block !== sequence.entries[at + 1]?.block,
  },

  // How it relates to other lines
  first: ofPlace((at, first) => at === first),
  last: ofPlace((at, _first, last) => at === last),
  after: ofPlace((at, first) => at > first),
  before: ofPlace((at, first) => at < first),
  follows: {
    parameters: ["condition"],
    on: (_sequence, other: Predicate) => (at) => at > 0 && other(at - 1) && !other(at),
  },
  precedes: {
    parameters: ["condition"],
    on: (sequence, other: Predicate) => (at) => at + 1 < sequence.entries.length && other(at + 1) && !other(at),
  },
  largest: { parameters: ["condition"], on: largestOf },
  above: ofRelation(({ box }, other) => centreY(box) < other.box.top),
  below: ofRelation(({ box }, other) => centreY(box) > other.box.bottom),
  under: ofRelation(isUnder),
  rightof: ofRelation(({ box }, other) => isSameRow(box, other.box) && box.left > other.box.left),
  leftof: ofRelation(({ box }, other) => isSameRow(box, other.box) && box.left < other.box.left),
  samerow: ofRelation(({ box }, other) => isSameRow(box, other.box)),
  samestyle: ofRelation(sameStyle),
  aligned: ofRelation(linesUp),
} satisfies Record<string, LineTest>;

/** Every test of the language, by name. docs/templates.md describes each. */
export const VOCABULARY: ReadonlyMap<string, LineTest> = new Map(Object.entries(TESTS));
