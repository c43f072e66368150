import { widthOf } from "../../layout/geometry.ts";
import { FOOT } from "../../reading/front-matter.ts";
import { readValues } from "../../values/house-form.ts";
import { languageOf } from "../../values/language.ts";
import { plausibility } from "../../values/plausibility.ts";
import { foldWords, wordCount } from "../../values/text.ts";
import { joinLines } from "../../values/words.ts";
import { type Candidate, type Clue, candidateOn, weigh } from "../candidate.ts";
import * as cue from "../cues.ts";
import { type Sheet, type SheetLine, depthOf, follow, isInMargin, pitch, sizeRatio } from "../sheet.ts";

const MAX_LINES = 70;

interface Passage {
  lines: SheetLine[];
  text: string;
  heading: "abstract" | "summary" | "none";
}

const CLUES: Clue<Passage>[] = [
  { weight: 3.5, says: "headed as the abstract", holds: ({ heading }) => heading === "abstract" },
  { weight: 1.5, says: "headed as a summary", holds: ({ heading }) => heading === "summary" },
  { weight: 1, says: "the paragraph under the authors", holds: ({ heading }) => heading === "none" },
  { weight: -5, says: "It is short or hard to read.", holds: ({ text }) => 1 - plausibility("abstract", text) },
  { weight: -1, says: "It may go on overleaf.", holds: ({ text }) => !/[.?!。)”"\]]$/.test(text) },
];

export function abstractsOn(sheet: Sheet, byline: readonly SheetLine[], overleaf: Sheet | undefined): Candidate[] {
  const headed = sheet.lines.flatMap(passageHeadedBy).map((passage) => continued(passage, sheet, overleaf));
  return (headed.length > 0 ? headed : unheadedPassage(sheet, byline)).map((passage) => {
    const reading = { text: passage.text, printed: passage.text };
    return candidateOn(sheet.page, passage.lines, "abstract", [reading], weigh(passage, 0, CLUES));
  });
}

/** A passage that fills its page goes on with the text that opens the next, if that has no heading. */
function continued(passage: Passage, sheet: Sheet, overleaf: Sheet | undefined): Passage {
  const last = passage.lines.at(-1)!;
  const isCut = depthOf(last, sheet) > FOOT && !sheet.lines.slice(sheet.lines.indexOf(last) + 1).some(startsText);
  const first = isCut && overleaf?.lines.find((line) => line.role === "prose" || !isInMargin(line, overleaf));
  if (!first || !startsText(first) || sizeRatio(first, last) < 0.9 || opensSection(first)) return passage;
  return { ...passage, text: joinLines([passage.text, ...paragraphsFrom(first).map(({ text }) => text)]) };
}

/** A heading that runs into its text: "Abstract. We show", "Keywords—tides". */
const RUN_IN = /^([\p{L} -]{2,28}?)\s*(?:[:：.—–]|\s-\s|-{2,})[\s—–-]*(?=\S)/u;

/** The text of a line after the heading that opens it. Nothing if it opens with no such heading. */
function afterHeading(line: SheetLine, heading: RegExp): string | undefined {
  const words = heading.exec(line.folded)?.[0].trim();
  if (!words) return undefined;
  if (words === line.folded) return "";
  const runIn = RUN_IN.exec(line.text);
  if (runIn && foldWords(runIn[1]!) === words) return line.text.slice(runIn[0].length);
  const rest = line.text.split(" ").slice(words.split(" ").length).join(" ");
  const standsOut = line.words[0]!.bold !== line.words.at(-1)!.bold || /^\p{Lu}{4}/u.test(line.text) !== line.capitals;
  return /^\p{Lu}/u.test(line.text) && /^\p{Lu}/u.test(rest) && (standsOut || line.role === "prose") ? rest : undefined;
}

function passageHeadedBy(line: SheetLine): Passage[] {
  const asAbstract = afterHeading(line, cue.ABSTRACT_FIRST);
  const rest = asAbstract ?? afterHeading(line, cue.SUMMARY_FIRST);
  if (rest === undefined) return [];
  // A thesis repeats its title and author between the heading and the text.
  const first = rest ? line : follow(line.below, "below", 12).find((next) => startsText(next));
  if (!first) return [];
  const lines = paragraphsFrom(first);
  const text = joinLines(lines.map((part) => (part === line ? rest : part.text)));
  return [{ lines, text, heading: asAbstract === undefined ? "summary" : "abstract" }];
}

function startsText(line: SheetLine): boolean {
  return (
    line.role === "prose" ||
    (wordCount(line.text) >= 6 && /\p{Ll} \p{Ll}+ \p{Ll}/u.test(line.text) && line.role !== "circumstance")
  );
}

/** Many journals set the abstract without a heading, between the authors and the first section. */
function unheadedPassage(sheet: Sheet, byline: readonly SheetLine[]): Passage[] {
  const under = follow(byline.at(-1), "below", 12);
  const first = under.find((line) => line.role === "prose" || line.role === "heading");
  if (!sheet.isDense || first?.role !== "prose" || /©|copyright/i.test(first.text)) return [];
  const lines = paragraphsFrom(first);
  const next = lines.at(-1)!.below;
  const isSetApart =
    next && (next.role !== "prose" || sizeRatio(first, next) < 0.95 || widthOf(next.box) < 0.7 * widthOf(first.box));
  return isSetApart ? [{ lines, text: joinLines(lines.map((line) => line.text)), heading: "none" }] : [];
}

/** The lines from one down to the next heading, gap or change of type. */
function paragraphsFrom(first: SheetLine): SheetLine[] {
  const lines = [first];
  const usualPitch = first.below ? Math.min(pitch(first, first.below), 2.6) : 0;
  for (let line = first.below; line && lines.length < MAX_LINES; line = line.below) {
    const last = lines.at(-1)!;
    const endsSentence = /[.?!:。]\W?$/.test(last.text);
    if (opensSection(line) || pitch(last, line) > usualPitch + (endsSentence ? 1.5 : 1)) break;
    if (sizeRatio(lines[1] ?? first, line) < (endsSentence ? 0.93 : 0.75)) break;
    if (
      endsSentence &&
      (line.bold !== last.bold ||
        (!startsText(line) && pitch(last, line) > usualPitch + 0.2 && !/^[•–-]/.test(line.text)))
    )
      break;
    if (endsSentence && isTranslation(lines, line)) break;
    lines.push(line);
  }
  return lines;
}

/** Whether the paragraph that starts at a line says the same again in another language. */
function isTranslation(before: SheetLine[], line: SheetLine): boolean {
  const languageIn = (lines: SheetLine[]): string | undefined => languageOf(lines.map(({ text }) => text).join(" "), 3);
  const [first, second] = [languageIn(before), languageIn(follow(line, "below", 2))];
  return first !== undefined && second !== undefined && first !== second;
}

function opensSection(line: SheetLine): boolean {
  if (
    line.role === "heading" ||
    /^(?:©|copyright |categories and subject|(?:acm|ams|jel|pacs|msc) |ccs concepts|general terms)/i.test(line.text)
  )
    return true;
  return afterHeading(line, cue.KEYWORDS_FIRST) !== undefined || afterHeading(line, cue.ABSTRACT_FIRST) !== undefined;
}

export function keywordsOn(sheet: Sheet): Candidate[] {
  return sheet.lines.flatMap((line) => {
    const rest = afterHeading(line, cue.KEYWORDS_FIRST);
    const first = rest ? line : (line.right ?? line.below);
    if (rest === undefined || !first) return [];
    const lines = [first];
    for (let next = first.below; next && lines.length < 5; next = next.below) {
      const last = lines.at(-1)!;
      if (last.text.endsWith(".") || pitch(last, next) > 1.6 || opensSection(next) || RUN_IN.test(next.text)) break;
      lines.push(next);
    }
    const keywords = readValues("subject", lines.map((part) => (part === line ? rest : part.text)).join("\n"));
    const verdict = { score: 2.5, rule: "headed as keywords", doubts: [] };
    const isList = keywords.length > 0 && keywords.every(({ text }) => wordCount(text) <= 8);
    return isList ? [candidateOn(sheet.page, lines, "subject", keywords, verdict)] : [];
  });
}
