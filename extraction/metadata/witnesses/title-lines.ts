import { foldWords, UNSPACED_SCRIPT, wordCount } from "../../values/text.ts";
import * as cue from "../../words/cues.ts";
import { joinLines } from "../../words/english.ts";
import { isFunctionWord, languageOfPhrase } from "../../words/language.ts";
import { hasSameType } from "../labeller/line-features.ts";
import { pitch, type SheetLine } from "../sheet.ts";

// How the lines of a title hang together.

/** Whether the wording runs from one line into the next: "a study of / tides", "tides / in harbours". */
export function runsOn(upper: SheetLine, lower: SheetLine): boolean {
  const [end, start] = [upper.text.slice(upper.text.lastIndexOf(" ") + 1), lower.text.split(" ", 1)[0]!];
  const opensSmall = /^\p{Ll}/u.test(start) || (start.length > 1 && start !== "THE" && lower.capitals && isFunctionWord(start));
  return /[:,–—-]$/.test(end) || (end.length > 1 && isFunctionWord(end)) || (opensSmall && lower.role !== "by");
}

/** Whether two lines under each other are set as one: in one type, with no more than a blank line between them. */
export const isSetAsOne = (upper: SheetLine, lower: SheetLine): boolean =>
  hasSameType(upper, lower) && pitch(upper, lower) < 2.7;

const textOf = (lines: readonly SheetLine[]): string => lines.map(({ text }) => text).join(" ");

/** Whether some lines are in another language than those before them. */
export function isTranslation(before: readonly SheetLine[], after: readonly SheetLine[]): boolean {
  const [first, second] = [textOf(before), textOf(after)];
  if (UNSPACED_SCRIPT.test(first) !== UNSPACED_SCRIPT.test(second)) return true;
  return wordCount(first) > 2 && wordCount(second) > 2 && languageOfPhrase(first) !== languageOfPhrase(second);
}

/** The lines as one title, without its label, and with a colon before a subtitle that only its type sets apart. */
export function joinTitle(lines: readonly SheetLine[]): string {
  const parts = lines.map((line, at) => {
    const next = lines[at + 1];
    const isSubtitle = next && pitch(line, next) > 0.5 && (isLesser(next, line) || cue.PART_FIRST.test(next.folded));
    return isSubtitle && !runsOn(line, next) && !/[.?!]$/.test(line.text) && !/^[(–—-]/.test(next.text)
      ? `${line.text}:`
      : line.text;
  });
  return joinLines(parts).replace(/^(?:\(\w+\) )?([^:]{2,20}): */, (whole, label: string) =>
    cue.TITLE_LABEL.test(foldWords(label)) ? "" : whole,
  );
}

/** A scan's sizes are estimates, so small differences there count for nothing. */
function isLesser(line: SheetLine, other: SheetLine): boolean {
  const isMeasured = line.words[0]!.confidence === undefined;
  const losesWeight = isMeasured && ((other.bold && !line.bold) || line.italic !== other.italic);
  return line.size < (isMeasured ? 0.92 : 0.75) * other.size || losesWeight || (other.capitals && !line.capitals);
}
