import { sumBy } from "es-toolkit";
import { lastOf, type NonEmpty } from "../../../common/non-empty.ts";
import { runsOf } from "../../lists.ts";
import { REFERENCES } from "../../words/cues.ts";
import { joinLines } from "../../words/english.ts";
import { isFunctionWord } from "../../words/language.ts";
import { depthOf, pitch, type PreparedPage, type PageLine, sizeRatio } from "../prepared-page.ts";
import { announcesHost } from "./citations.ts";
import { isLineOf, type RankedFront } from "./particular.ts";

/** A running head, a foot or a note: the lines in which a paper says where it appeared. */
export interface Aside {
  page: PreparedPage;
  lines: NonEmpty<PageLine>;
  text: string;
  /** Otherwise it stands lower over the title, or among the footnotes. */
  isInMargin: boolean;
}

/** In shares of a page's height. */
const DEPTH = { head: 0.13, notes: 0.65, foot: 0.85, laterFoot: 0.9 };
/** A line with so many words has been filled, and its sentence may go on in the next. */
const FULL_LINE = 8;
const MOST_LINES = 4;
const LONGEST = 500;

/** Those of the title page and of the next, whose running head may be the only one. */
export function asidesOf(known: RankedFront): Aside[] {
  return known.front.pages.slice(0, 2).flatMap((page, place) => {
    const title = page.lines.filter((line) => isLineOf("title", line, known));
    const referencesTop = page.lines.find(({ folded }) => REFERENCES.test(folded))?.box.top ?? Infinity;
    const isAside = (lines: NonEmpty<PageLine>): boolean => {
      const [line] = lines;
      const depth = depthOf(line, page);
      const isShort = lines.length <= MOST_LINES && sumBy(lines, ({ text }) => text.length) <= LONGEST;
      if (!isShort || line.words[0].raised || lines.some((one) => title.includes(one))) return false;
      const isFoot = depth > DEPTH.laterFoot && line.block.lines.length <= MOST_LINES;
      const standsApart = isFoot && lines.length === line.block.lines.length && !line.text.startsWith("[");
      if (line.box.top > referencesTop && !standsApart) return false;
      if (place > 0) return line.role !== "prose" && (depth < DEPTH.head || isFoot);
      const isNote = depth > DEPTH.notes && (line.size < 0.95 * page.usualSize || line.role !== "prose");
      const isAnnounced = announcesHost(line.text) && line.proseAbove === 0;
      return depth < DEPTH.head || line.box.top < (title[0]?.box.top ?? 0) || isNote || isAnnounced;
    };
    return runsOf(page.lines, (sentence, line) => goesOn(lastOf(sentence), line))
      .filter(isAside)
      .map((lines) => {
        const isInMargin = depthOf(lines[0], page) < DEPTH.head || depthOf(lastOf(lines), page) > DEPTH.foot;
        return { page, lines, text: textOf(lines, page), isInMargin };
      });
  });
}

function goesOn(upper: PageLine, lower: PageLine): boolean {
  if (sizeRatio(upper, lower) < 0.85 || lower.words[0].raised) return false;
  if (upper.block !== lower.block) return upper.text.endsWith(",") && upper.below === lower && pitch(upper, lower) < 2;
  const isOpen = /[,-]$/.test(upper.text) || isFunctionWord(lastOf(upper.words).text) || /^\p{Ll}+ /u.test(lower.text);
  return isOpen || (upper.words.length >= FULL_LINE && !/\p{Ll}{3}\.$|\.(?:org|com)\S*$/u.test(upper.text));
}

/** The page's own number may stand at the end of any line of a foot. */
function textOf(lines: PageLine[], { layout }: PreparedPage): string {
  const numbered = new RegExp(` ${layout.number}$`);
  return joinLines(lines.map(({ text }, at) => (at < lines.length - 1 ? text.replace(numbered, "") : text)));
}
