import { splitAt } from "../../../../common/non-empty.ts";
import { shareOf } from "../../../lists.ts";
import { legibility } from "../../../values/plausibility.ts";
import { withoutSlips } from "../../../values/slips.ts";
import { fold, foldWords, textsOf, wordCount } from "../../../values/text.ts";
import * as cue from "../../../words/cues.ts";
import { joinLines } from "../../../words/english.ts";
import { isFunctionWord } from "../../../words/language.ts";
import { linesFrom, labelOf, pitch, type PageLine } from "../../prepared-page.ts";
import { capitalisedRuns, namesOfBodies, phrasesAmong } from "../bodies.ts";
import { type Candidate, candidateOn } from "../candidate.ts";
import { type Clues, examine } from "../clues.ts";
import { type OnLine, PLACING, type Landmarks } from "../placing.ts";
import { affiliationLines } from "./affiliation.ts";

/** A body that a page names. */
interface BodyMention extends OnLine {
  name: string;
  folded: string;
  /** All of the lines that it stands on. */
  phrase: string;
  /** The folded words that lead up to the name. */
  before: string;
  /** The letters of the page's report numbers, which often abbreviate their publisher. */
  prefixes: readonly string[];
  isThesis: boolean;
  isAffiliation: boolean;
}

const CLUES: Clues<BodyMention> = {
  for: {
    "labelled as the publisher": ({ before, line }) => cue.PUBLISHED_BY.test(before || line.folded),
    "labelled as the institution": ({ before }) => cue.DONE_AT.test(before),
    "abbreviated in the report number": ({ name, prefixes }) => prefixes.some((prefix) => abbreviates(prefix, name)),
    "the university of a thesis": ({ folded, isThesis }) => isThesis && cue.UNIVERSITY.test(folded),
    "a publishing house": ({ folded }) => cue.PUBLISHING_HOUSE.test(folded),
    "holder of the copyright": ({ phrase }) => /©|copyright/i.test(phrase),
    "a body named on the title page": ({ folded }) => cue.TOP_BODY.test(folded),
  },
  against: {
    "only-a-part": ({ folded }) => cue.SUBUNIT.test(folded) && !cue.TOP_BODY.test(folded),
    "only-an-affiliation": ({ isAffiliation }) => isAffiliation,
    "may-be-a-sponsor": isSponsor,
    "only-distributes": ({ phrase }) => cue.DISTRIBUTOR.test(foldWords(phrase)),
    "earlier-degree": ({ line }) => cue.EARLIER_DEGREE.test(line.folded),
    "short-or-illegible": ({ name }) => 1 - legibility(name),
    "in-running-text": ({ line }) => line.role === "prose",
    "may-be-a-name": ({ name, byline }) => byline.some(({ text }) => fold(text).includes(fold(name))),
  },
  measures: {
    ...PLACING,
    words: ({ name }) => wordCount(name),
    "share of its lines": ({ name, phrase }) => name.length / phrase.length,
    "against: other bodies on the page": ({ page, line }) =>
      page.lines.filter((other) => other !== line && other.role !== "prose" && cue.TOP_BODY.test(other.folded)).length,
    "of a thesis": ({ isThesis }) => isThesis,
    "page has a number": ({ prefixes }) => prefixes.length > 0,
    "page names a series": ({ page }) => cue.REPORT.test(page.displayed) || cue.WORKING_PAPER.test(page.displayed),
    "is a university": ({ folded }) => cue.UNIVERSITY.test(folded),
    "names a part too": ({ folded }) => cue.SUBUNIT.test(folded),
    "names a venue": ({ phrase }) => cue.VENUE.test(foldWords(phrase)),
    "names an office": ({ phrase }) => cue.OFFICE.test(foldWords(phrase)),
    "words that recur": ({ folded, front }) => shareOf(folded.split(" "), (word) => front.recurring.has(word)),
  },
};

const PUBLISHED_BY = "published by|publisher:";
const COPYRIGHT_BY = String.raw`(?:©|copyright)\W*(?:c\W+)?(?:\d{4}\W+)?(?:by )?`;
/** Those who are said to publish the work or to hold its copyright, whatever they are called. */
const NAMED_AS_SUCH = new RegExp(String.raw`(?:${PUBLISHED_BY}|${COPYRIGHT_BY})\s*(?=\p{Lu})([^,;©\d]+)`, "giu");

/** The bodies that a page names, each as a possible publisher. `numbers` are the page's identifiers. */
export function publishersOn(landmarks: Landmarks, numbers: string[]): Candidate[] {
  const { page, title, byline } = landmarks;
  const prefixes = numbers.flatMap((number) => number.match(/\b[A-Z]{3,}/g) ?? []);
  const isThesis = !page.isDense && (cue.THESIS.test(page.displayed) || cue.DEGREE.test(page.displayed));
  const affiliations = affiliationLines(page, byline);
  const isWorthIt = (line: PageLine): boolean =>
    !title.includes(line) && (line.role !== "prose" || /©|copyright|published by|submitted to/i.test(line.text));
  return phrasesAmong(page.lines.filter(isWorthIt)).flatMap((lines) => {
    const [line] = lines;
    const printed = joinLines(textsOf(lines));
    const phrase = page.isScan ? withoutSlips(printed) : printed;
    const bodies = namesOfBodies(phrase.replace(/\s*发\s*布$/, ""));
    const named = bodies.length > 0 ? bodies : namedAsSuch(phrase);
    const names = named.filter((name) => !cue.BEFORE_A_NUMBER.test(foldWords(name)));
    return names.map((name) => {
      const before = foldWords(phrase.slice(0, phrase.indexOf(name))) || (labelOf(line)?.folded ?? "");
      const isAffiliation = !isThesis && affiliations.includes(line);
      const folded = foldWords(name);
      const mention = { ...landmarks, line, name, folded, phrase, before, prefixes, isThesis, isAffiliation };
      const reading = { text: name, printed: printed.includes(name) ? name : printed };
      return candidateOn(page.layout, lines, "publisher", [reading], examine(mention, CLUES));
    });
  });
}

function namedAsSuch(phrase: string): string[] {
  return [...phrase.matchAll(NAMED_AS_SUCH)]
    .flatMap((match) => match.slice(1))
    .map((rest) => capitalisedRuns(splitAt(rest, /(?<=\p{L}{3}|\.\p{Lu})\. | all rights/iu)[0])[0])
    .filter((name) => name.length > 2 && !/author|copyright/i.test(name));
}

/** Whether letters such as "HRLTR" start with the initials of a name such as "Harbour Research Laboratory". */
function abbreviates(prefix: string, name: string): boolean {
  const words = name
    .replace(/\(.*/, "")
    .split(" ")
    .filter((word) => word && !isFunctionWord(word));
  const initials = words.map((word) => word[0]).join("");
  return initials.length >= 3 && prefix.startsWith(initials);
}

function isSponsor({ line, before, isThesis }: BodyMention): boolean {
  const over = linesFrom(line.above, "above", 2).filter((other, at) => pitch(other, line) < 3 * (at + 1));
  return !isThesis && [before, ...over.map(({ folded }) => folded)].some((words) => cue.SPONSOR.test(words));
}
