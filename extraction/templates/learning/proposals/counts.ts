import { escapePattern } from "../../../syntax/pattern.ts";
import { houseForm } from "../../../values/house-form.ts";
import type { Step } from "../../model.ts";
import type { PrintedNumber } from "./numbers.ts";

// A volume, an issue, pages and the number in a series: bare numbers, several of which may share a line.

/** Figures, with any letters and further parts: "12", "12a", "96-12", "S11–S49". */
const NUMBER = String.raw`[A-Z]{0,3}\d+[A-Za-z]?(?:(?: ?[–—] ?|-+|[./])[A-Z]?\d+[A-Za-z]?)*`;
const EVERY_NUMBER = new RegExp(NUMBER, "g");
/** A number that comes later in its line than this is not found by counting. */
const MOST_PASSED = 3;
/** What stands between two of them. */
const BETWEEN = String.raw`[^\d]*?`;

/** The places at which a line has a number, whatever signs part its figures there. */
export function countIn(line: string, given: string): RegExpExecArray[] {
  const parts = given.match(/\d+|\p{L}+/gu)?.map(escapePattern);
  if (!parts) return [];
  const edge = /^\d/.test(parts.join()) ? String.raw`\d` : String.raw`\p{L}`;
  return [...line.matchAll(new RegExp(String.raw`(?<!${edge})${parts.join(String.raw`\W{0,3}`)}(?![\d\p{L}])`, "giu"))];
}

const spaced = (sign: string | undefined): string => (sign ? String.raw`\s*${escapePattern(sign)}\s*` : "");

/** Ways of taking the examples' number from its line: by the word before it, by the signs around it, or by counting. */
export function countSteps(field: string, numbers: PrintedNumber[]): Step[][] {
  const locatedFields = numbers.flatMap(({ given, line }) =>
    countIn(line, houseForm(field, given) ?? given).map(({ index, 0: printed }) => ({
      before: line.slice(0, index),
      after: line.slice(index + printed.length),
      isRoman: !/\d/.test(printed),
    })),
  );
  const taken = locatedFields.some(({ isRoman }) => isRoman) ? String.raw`([IVXLC]+\b)` : `(${NUMBER})`;
  const byWord = locatedFields.flatMap(({ before }) => {
    const word = /(\p{L}+)[\s.:°º#]*$/u.exec(before)?.[1];
    return word ? String.raw`\A[\s\S]*?\b${escapePattern(word)}[\s.:°º#]*${taken}` : [];
  });
  const bySigns = locatedFields.flatMap(({ before, after }) => {
    const sign = /([(:#])\s*$/.exec(before)?.[1];
    const next = /^\s*([():])/.exec(after)?.[1];
    return sign || next ? String.raw`\A.*?${spaced(sign)}(?<!\d)${taken}${spaced(next)}` : [];
  });
  const byCount = locatedFields.map(({ before }) => {
    const earlier = [...before.matchAll(EVERY_NUMBER)].length;
    // Without the look-ahead, a number could be split in two to make up the count.
    const passed = String.raw`${BETWEEN}${NUMBER}(?![-–—./]*\d)`.repeat(earlier);
    return earlier > MOST_PASSED ? [] : String.raw`\A${passed}${BETWEEN}${taken}`;
  });
  return [...new Set([...byWord, ...bySigns, ...byCount.flat()])].map((pattern) => [{ kind: "take", pattern }]);
}
