import { lastOf, type NonEmpty, splitAt } from "../../../common/non-empty.ts";
import type { Line } from "../../layout/model.ts";
import { linesOf } from "../../layout/text.ts";
import { findLicences } from "../../values/licence-notices.ts";
import { foldWords, textsOf } from "../../values/text.ts";
import { joinLines } from "../../words/english.ts";
import { somewhere } from "../../words/lists.ts";
import { linesFrom, isAligned, isInMargin, pitch, type PreparedPage, type PageLine } from "../prepared-page.ts";
import type { RankedFront, Particular } from "./particular.ts";
import { wordsAt } from "./wording.ts";

const GRANTED = somewhere("licensed under");
const OF_A_PART = somewhere("licensed part");
/** A long name may begin on one line and end on the next but one. */
const REACH = 2;

/** The licence under which the work itself is given. */
export function licencesIn({ front }: RankedFront): Particular[] {
  return front.pages.flatMap((page) => page.lines.filter(mayBeginNotice).flatMap((line) => noticesAt(line, page)));
}

/** A narrow column may break the name's first word: "Cre-", "ative Commons". */
const mayBeginNotice = ({ text }: PageLine): boolean => /creative|\bcrea?[-‐\u00AD]$|\bCC|government.licen/i.test(text);

/** The end of an address, "4.0/", has no word in it, and so is not among a prepared page's lines. */
function versionUnder(last: PageLine, { layout }: PreparedPage): string {
  const isNext = (other: Line): boolean => pitch(last, other) > 0 && pitch(last, other) < 2 && isAligned(last, other);
  return linesOf(layout).find((other) => /^\d\.\d\W*$/.test(other.text) && isNext(other))?.text ?? "";
}

function noticesAt(line: PageLine, page: PreparedPage): Particular[] {
  const near = (way: "above" | "below"): PageLine[] =>
    linesFrom(line[way], way, REACH).filter((other, at) => Math.abs(pitch(line, other)) < 2 * (at + 1));
  const lines: NonEmpty<PageLine> = [line, ...near("below")];
  const text = joinLines([...textsOf(lines), versionUnder(lastOf(lines), page)]);
  const lead = joinLines(textsOf(near("above")).toReversed());
  return findLicences(text)
    .filter(({ start }) => start < line.text.length)
    .map(({ text: code, printed, start }) => {
      const before = `${lead} ${text.slice(0, start)}`;
      const sentence = foldWords(lastOf(splitAt(before, /(?<=\p{Ll}{3})\. (?=\p{Lu})/u)));
      const isStated = GRANTED.test(foldWords(`${before} ${text}`)) || /©/.test(before) || isInMargin(line, page);
      return {
        field: "licence",
        text: code,
        printed,
        page,
        lines,
        words: wordsAt(lines, text.slice(0, start), printed),
        rule: "the name or address of a licence",
        // A photograph, a data set or a program may have a licence of its own.
        isSure: (isStated || line.role !== "prose") && !OF_A_PART.test(sentence),
      };
    });
}
