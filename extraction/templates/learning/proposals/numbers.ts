import { splitAt } from "../../../../common/non-empty.ts";
import { escapePattern } from "../../../syntax/pattern.ts";
import { digitsOf, fold } from "../../../values/text.ts";
import type { Step } from "../../model.ts";
import { commonStart } from "./common-start.ts";

/** A number may go on where no example's did: "800-53A", "96-12.2". */
const REST = String.raw`(?:[-–.,/]?\w)*`;
const MOST_SHAPES = 3;

export interface PrintedNumber {
  /** As a person gave it. */
  given: string;
  /** The line that it stands in. */
  line: string;
}

/** A pattern for numbers like this one: "96-12b" gives \d+[-–—]\d+[a-z]+. */
export function shapeOf(printed: string): string {
  return printed.replace(/\d+|\p{Lu}+|\p{Ll}+|\s*[-–—‐]+\s*|\s*[^\s\p{L}\d]\s*|./gu, (part) => {
    if (/^\d/.test(part)) return String.raw`\d+`;
    if (/^\p{L}/u.test(part)) return /^\p{Lu}/u.test(part) ? "[A-Z]+" : "[a-z]+";
    if (/[-–—‐]/.test(part)) return " ?[-–—]+ ?";
    return part.trim() ? ` ?${escapePattern(part.trim())} ?` : " ?";
  });
}

/** A number's line in three: what stands before its first figure, the number from there on, and the given one's letters before that. */
function partsOf({ given, line }: PrintedNumber): { before: string; figures: string; series: string } | undefined {
  const found = new RegExp(String.raw`(?<!\d)${[...digitsOf(given)].join(String.raw`\D{0,12}`)}(?!\d)`).exec(line);
  if (!found || !digitsOf(given)) return undefined;
  return { before: line.slice(0, found.index), figures: found[0], series: splitAt(given, /\d/)[0] };
}

const eitherOf = (shapes: string[]): string => {
  // The longest is tried first, so that a number is not cut where a shorter shape ends.
  const distinct = [...new Set(shapes)].sort((a, b) => b.length - a.length).slice(0, MOST_SHAPES);
  return distinct.length === 1 ? distinct.join() : `(?:${distinct.join("|")})`;
};

/** Ways of taking one number of the examples' shape from a line, and nothing else. */
export function numberSteps(numbers: PrintedNumber[]): Step[][] {
  const parts = numbers.flatMap((number) => partsOf(number) ?? []);
  if (parts.length === 0) return [];
  const figures = eitherOf(parts.map((part) => shapeOf(part.figures))) + REST;
  const first = (pattern: string, as?: string): Step[] => [
    { kind: "take", pattern: String.raw`\A.*?${pattern}`, ...(as && { as: `${as.replaceAll("$", "$$$$")}$1` }) },
  ];
  const series = commonStart(parts.map((part) => part.series));
  if (parts.some((part) => fold(part.series) !== fold(series))) {
    // The letters differ too, as in "TM-12" and "CR-40", and are then part of the shape.
    const letters = eitherOf(parts.map((part) => shapeOf(part.series)));
    return [first(String.raw`\b(${letters}${figures})`)];
  }
  const lead = commonStart(parts.map(({ before }) => /\p{L}+\W*$/u.exec(before)?.[0] ?? ""));
  return [
    ...(fold(lead) ? [first(String.raw`${escapePattern(lead.trim())}\W*(${figures})`, series)] : []),
    first(String.raw`(?<!\d)(${figures})`, series),
  ];
}
