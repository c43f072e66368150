import { memoised } from "../../remembered.ts";
import { escapePattern } from "../../syntax/pattern.ts";
import { Pattern } from "../language/patterns.ts";

export const patternOf = memoised((source) => new Pattern(source, { name: `pattern "${source}"`, ignoreCase: true }));

/** A pattern for these words with any figures, fit to stand between double quotes. */
export function shapeOf(text: string): string {
  return escapePattern(text)
    .replaceAll('"', '\\"')
    .replace(/\d+/g, "\\d+")
    .replace(/[\n\t]/g, "\\s");
}

/** As `shapeOf`, but it does not match within a word. */
export function wordsPattern(text: string): string {
  return `${/^\w/.test(text) ? "\\b" : ""}${shapeOf(text)}${/[a-z]$/i.test(text) ? "\\b" : ""}`;
}

const YEAR = "\\b(?:1[5-9]|20)\\d\\d\\b";

/** Patterns for values that are written like this one, if it is a number or a code. */
export function valuePatterns(printed: string): string[] {
  if (!/\d/.test(printed) || printed.length > 40 || printed.split(" ").length > 3) return [];
  if (/^(?:1[5-9]|20)\d\d$/.test(printed)) return [YEAR];
  if (/^\d+(?:[,.]\d+)*$/.test(printed)) return ["\\d+(?:[,.]\\d+)*"];
  const anyLetters = printed.replace(/[A-Za-z]+|[^A-Za-z]+/g, (run) => (/^[a-z]/i.test(run) ? "[A-Z]+" : shapeOf(run)));
  return [...new Set([anyLetters, shapeOf(printed)])].map((shape) => `${/^\w/.test(printed) ? "\\b" : ""}${shape}\\w*`);
}
