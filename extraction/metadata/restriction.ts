import type { Layout, Line, Page } from "../layout/model.ts";
import { linesOf } from "../layout/text.ts";
import { fold, foldWords, textsOf, wordCount } from "../values/text.ts";
import { KEYWORDS_FIRST } from "../words/cues.ts";
import { joinLines } from "../words/english.ts";
import { isFunctionWord } from "../words/language.ts";
import { anyOf, somewhere, whole } from "../words/lists.ts";

// This is a rule and not a model. A false stamp costs a look by a person, and a missed one opens a closed file.

const STAMP = `(?:${anyOf("before a stamp")} )*${anyOf("stamp", "owned stamp")}(?: ${anyOf("after a stamp")})*`;
/** Nothing but a stamp, or several: "Private and confidential". */
const MARKING = new RegExp(`^${STAMP}(?: (?:${anyOf("and")} )?${STAMP})*$`);
/** One after the name of its owner: "Acme confidential". */
const OWNED = new RegExp(
  `^(?<owner>(?:\\S+ ){1,5}?)${anyOf("owned stamp")}(?: ${anyOf("and")} ${STAMP})?(?: ${anyOf("after a stamp")})*$`,
);
/** Words that mark a document only in a header or a footer: "Internal", "Acme internal", "Confidential to the Board". */
const MARGINAL = new RegExp(
  `^(?:${anyOf("marginal stamp")}|${STAMP}|\\S+ ${anyOf("owned stamp")}|${anyOf("owned stamp")} ${anyOf("for whom")} .+)$`,
);
const NEGATION = somewhere("negation");
/** The Traffic Light Protocol's levels other than CLEAR and WHITE. */
const TRAFFIC_LIGHT = /\bTLP\s*[:-]?\s*(?:RED|AMBER|GREEN)\b/i;
const STATEMENT = somewhere("restricting statement");
const NOT_AN_OWNER = whole("not an owner");

const SEPARATOR = /\s[-–—]+\s|[–—|/:;,·•~_()[\]]|\.\s/;
/** Unlike the marking CUI. */
const FAMILY_NAME = /\bCui\b/;
/** What a header or footer prints beside a stamp. */
const PAGE_NUMBER = /\b(?:page|seite|p\.?) ?\d+(?: ?(?:of|von|sur|de|\/) ?\d+)?|^\W*\d+\b|\b\d+\W*$/gi;
const LONGEST_LINE = 14;
const LONGEST_OTHER_PART = 6;
/** Headers and footers lie within this share of the page's height from its edge, and have few lines. */
const MARGIN = { share: 0.14, lines: 2 };

/** The restriction stamp or limited distribution statement, as printed. The words of a `title` only speak of secrets. */
export function restrictionIn(layout: Layout, title = ""): string | undefined {
  for (const page of layout.pages) {
    const stamp =
      [...linesOf(page), ...page.stamps].find(({ text }) => isStamp(text, title)) ??
      marginsOf(page).find(({ text }) => isMarginalStamp(text, title));
    if (stamp) return stamp.text;
    for (const block of page.blocks) {
      const text = joinLines(textsOf(block.lines));
      if (!STATEMENT.test(foldWords(text))) continue;
      const sentences = text.split(/(?<=\p{L}{3}\.) /u);
      return (sentences.find((sentence) => STATEMENT.test(foldWords(sentence))) ?? text).slice(0, 200);
    }
  }
  const isRestricting = (text: string): boolean =>
    isStamp(text, title) || isMarginalStamp(text, title) || STATEMENT.test(foldWords(text));
  return layout.margins?.find(isRestricting)?.slice(0, 200);
}

/** The first lines of its headers and footers, and whatever runs across it. */
function marginsOf({ blocks, stamps, height }: Page): Line[] {
  const apart = blocks.filter(
    ({ box, lines }) =>
      lines.length <= MARGIN.lines && (box.bottom < MARGIN.share * height || box.top > (1 - MARGIN.share) * height),
  );
  return [...apart.flatMap(({ lines }) => lines.slice(0, 1)), ...stamps];
}

/** No sentence runs through a margin, so there a stamp may be in small letters, or stand beside a long remark. */
function isMarginalStamp(text: string, title: string): boolean {
  // The end of a sentence may be left over at the head of a page.
  if (/^\p{Ll}.*\.$/u.test(text) || FAMILY_NAME.test(text) || KEYWORDS_FIRST.test(foldWords(text))) return false;
  const parts = text.replace(PAGE_NUMBER, " ").split(SEPARATOR).map(foldWords);
  return parts.some((part) => MARGINAL.test(part) && !NEGATION.test(part) && !foldWords(title).includes(part));
}

function isStamp(text: string, title: string): boolean {
  if (text.length > 10 * LONGEST_LINE || wordCount(text) > LONGEST_LINE) return false;
  // The last word of a sentence may have a line to itself.
  if (/^\p{Ll}/u.test(text) && !text.includes(" ")) return false;
  const bare = text.replace(PAGE_NUMBER, " ");
  if (MARKING.test(foldWords(bare)) && !/^\p{Ll}/u.test(text)) return true;
  if (fold(title).includes(fold(bare)) || KEYWORDS_FIRST.test(foldWords(text))) return false;
  const parts = bare.split(SEPARATOR).map((part) => part.trim());
  const isDisplayed = parts.every((part) => wordCount(part) <= LONGEST_OTHER_PART || isMarking(part));
  return isDisplayed && (TRAFFIC_LIGHT.test(text) || parts.some(isMarking));
}

function isMarking(part: string): boolean {
  const folded = foldWords(part);
  if (/^\P{L}*\p{Ll}/u.test(part) || NEGATION.test(folded) || FAMILY_NAME.test(part)) return false;
  if (MARKING.test(folded)) return true;
  const owner = OWNED.exec(folded)?.groups?.owner?.trim().split(" ");
  if (!owner) return false;
  const printed = part.split(" ").slice(0, owner.length);
  const isName = printed.every(
    (word, at) => !/^\p{Ll}/u.test(word) || (at > 0 && at < printed.length - 1 && isFunctionWord(word)),
  );
  return isName && !owner.some((word) => NOT_AN_OWNER.test(word));
}
