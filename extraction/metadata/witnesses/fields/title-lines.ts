import { joinTexts, UNSPACED_SCRIPT, wordCount } from "../../../values/text.ts";
import * as cue from "../../../words/cues.ts";
import { joinLines } from "../../../words/english.ts";
import { languageOfPhrase } from "../../../words/language.ts";
import { anyOf } from "../../../words/lists.ts";
import { pitch, runsOn, type PageLine } from "../../prepared-page.ts";
import { withoutTitleLabel } from "../../roles.ts";

// How the lines of a title hang together.

/** The number of a chapter is no part of its title. */
const CHAPTER = new RegExp(String.raw`^(?:${anyOf("chapter")} (?:\d+|[IVX]+)[.:]?|\d{1,2}\.) (?=\p{Lu})`, "iu");

/** Whether some lines are in another language than those before them. */
export function isTranslation(before: readonly PageLine[], after: readonly PageLine[]): boolean {
  const first = joinTexts(before);
  const second = joinTexts(after);
  if (UNSPACED_SCRIPT.test(first) !== UNSPACED_SCRIPT.test(second)) return true;
  return wordCount(first) > 2 && wordCount(second) > 2 && languageOfPhrase(first) !== languageOfPhrase(second);
}

/** The lines as one title, without its label, and with a colon before a subtitle that only its type sets apart. */
export function joinTitle(lines: readonly PageLine[]): string {
  const parts = lines.map((line, at) => {
    const next = lines[at + 1];
    const isSubtitle = next && pitch(line, next) > 0.5 && (isLesser(next, line) || cue.PART_FIRST.test(next.folded));
    return isSubtitle && !runsOn(line, next) && !/[.?!]$/.test(line.text) && !/^[(–—-]/.test(next.text)
      ? `${line.text}:`
      : line.text;
  });
  return withoutTitleLabel(joinLines(parts)).replace(CHAPTER, "");
}

/** A scan's sizes are estimates, so small differences there count for nothing. */
function isLesser(line: PageLine, other: PageLine): boolean {
  const isMeasured = line.words[0].confidence === undefined;
  const losesWeight = isMeasured && ((other.bold && !line.bold) || line.italic !== other.italic);
  return line.size < (isMeasured ? 0.92 : 0.75) * other.size || losesWeight || (other.capitals && !line.capitals);
}
