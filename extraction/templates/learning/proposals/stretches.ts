import { lastOf, splitAt } from "../../../../common/non-empty.ts";
import type { Line } from "../../../layout/model.ts";
import { escapePattern } from "../../../syntax/pattern.ts";
import { joinLines } from "../../../words/english.ts";
import type { Rule } from "../../model.ts";

/** Which part of a run's lines is the value. */
export type ValuePart = Pick<Rule, "lines" | "words" | "steps">;

/** A field's values in one example, and the lines that they stand in. */
export interface PrintedValues {
  values: string[];
  lines: Line[];
}

/** So many words before a value are enough to announce it: "degree of", or "within". */
const LEAD_WORDS = [2, 1];

/** Ways of taking a value from the middle of its lines: from the words that lead up to it, as far as what follows it. */
export function stretchesOf(printed: PrintedValues[]): ValuePart[] {
  const patterns = printed.flatMap(({ values: [value = ""], lines }) => {
    const text = joinLines(lines.map((line) => line.text));
    const start = text.toLowerCase().indexOf(value.toLowerCase());
    if (start < 0) return [];
    const endings = endingsOf(text.slice(start + value.length));
    return openingsOf(text.slice(0, start)).flatMap((opening) => endings.map((ending) => `${opening}(.+?)${ending}`));
  });
  return [...new Set(patterns)].map((pattern) => ({ lines: "joined", steps: [{ kind: "take", pattern }] }));
}

function openingsOf(before: string): string[] {
  if (!before) return [String.raw`\A`];
  const words = lastOf(splitAt(before, /\d\S*/)).split(" ").filter(Boolean);
  if (words.length === 0) return [String.raw`\A.*?\d\S*\s+`];
  return LEAD_WORDS.map((count) => String.raw`\A.*?(?<!\S)${escapePattern(words.slice(-count).join(" "))}\s*`);
}

function endingsOf(rest: string): string[] {
  const [, signs = "", next] = /^([^\p{L}\d]*)(\d|\p{L}+)?/u.exec(rest) ?? [];
  if (!next) return [String.raw`[.,;]?\z`];
  const between = signs.trim() ? String.raw`\s*${escapePattern(signs.trim())}\s*` : String.raw`\s+`;
  const byNext = between + (/\d/.test(next) ? String.raw`\d` : String.raw`${escapePattern(next)}\b`);
  return [byNext, ...(signs.trim() ? [between] : [])];
}
