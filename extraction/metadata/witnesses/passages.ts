import { lastOf } from "../../../common/non-empty.ts";
import { foldWords, wordCount } from "../../values/text.ts";
import * as cue from "../../words/cues.ts";
import type { PageLine } from "../prepared-page.ts";

// Where the passages of a page start and stop.

/** A heading that runs into its text: "Abstract. We show", "Keywords—tides". */
export const RUN_IN = /^[\p{L} -]{2,36}?\s*(?:[:：.—–]|\s-\s|-{2,})[\s—–.-]*(?=\S)/u;

/** The text of a line after the heading that opens it. Nothing if it opens with no such heading. */
export function afterHeading(line: PageLine, heading: RegExp): string | undefined {
  const words = heading.exec(line.folded)?.[0].trim();
  if (!words) return undefined;
  if (words === line.folded) return "";
  const [runIn] = RUN_IN.exec(line.text) ?? [];
  if (runIn && foldWords(runIn) === words) return line.text.slice(runIn.length);
  const rest = line.text.split(" ").slice(words.split(" ").length).join(" ");
  const standsOut = line.words[0].bold !== lastOf(line.words).bold || /^\p{Lu}{4}/u.test(line.text) !== line.capitals;
  const isHeading = standsOut || (/^\p{Lu}/u.test(rest) && line.role === "prose");
  return /^\p{Lu}/u.test(line.text) && isHeading ? rest : undefined;
}

export function startsText(line: PageLine): boolean {
  return (
    line.role === "prose" ||
    (wordCount(line.text) >= 6 && /\p{Ll} \p{Ll}+ \p{Ll}/u.test(line.text) && line.role !== "circumstance")
  );
}

export const endsSentence = ({ text }: Pick<PageLine, "text">): boolean => /[.?!。]\W{0,2}$/.test(text);

export function opensSection(line: PageLine): boolean {
  const isCapitalised = /^[\p{Lu}\p{Lo}\d©]/u.test(line.text);
  if (!isCapitalised) return false;
  if (line.role === "heading" || /^(?:©|copyright )/i.test(line.text)) return true;
  if (cue.CLASSIFICATION_FIRST.test(line.folded) && (line.text.includes(":") || line.role !== "prose")) return true;
  return afterHeading(line, cue.KEYWORDS_FIRST) !== undefined || afterHeading(line, cue.ABSTRACT_FIRST) !== undefined;
}
