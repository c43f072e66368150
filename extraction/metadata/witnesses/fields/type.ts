import { kindOf } from "../../../layout/page-kind.ts";
import * as cue from "../../../words/cues.ts";
import { isInMarginOrNote, type PageLine } from "../../prepared-page.ts";
import { type Candidate, candidateOn } from "../candidate.ts";
import { type Clues, examine } from "../clues.ts";
import { type OnLine, PLACING, type Landmarks } from "../placing.ts";

/** "TIDES '96", "TIDES 2004,". */
const MEETING_AND_YEAR = /\b[A-Z]{3,} ?(?:['’]\d\d\b|(?:19|20)\d\d,)/;
/** "13(2), 11–49", "13 (2000) 11–49". */
const VOLUME_AND_PAGES = /\b\d{1,3} ?(?:\(\d+\)[,:]?|[,:]) ?\d+ ?[–-] ?\d+/;

/** Labels of the COAR vocabulary of resource types, and the words that show each. */
const SHOWN_BY: Record<string, (line: PageLine) => boolean> = {
  thesis: ({ folded }) => cue.THESIS.test(folded) || cue.DEGREE.test(folded),
  "working paper": ({ folded }) => cue.WORKING_PAPER.test(folded),
  memorandum: ({ folded }) => cue.MEMORANDUM.test(folded),
  report: ({ folded }) => cue.REPORT.test(folded),
  preprint: ({ folded }) => cue.PREPRINT.test(folded) && !cue.THESIS.test(folded),
  "conference paper": ({ folded, text }) => cue.MEETING.test(folded) || MEETING_AND_YEAR.test(text),
  "journal article": ({ folded, text }) => cue.JOURNAL.test(folded) || VOLUME_AND_PAGES.test(text),
};

/** What is laid out as a paper, and does not say where it appeared. */
export const PAPER = "article";

interface Sign extends OnLine {
  type: string;
  /** The lines of the page that show each type. */
  signs: Map<string, PageLine[]>;
  numbers: string[];
}

const CLUES: Clues<Sign> = {
  for: {
    "from the wording of the title page": ({ type, signs }) => Math.min(1, (signs.get(type)?.length ?? 0) / 2),
    "named on a line of its own": ({ line }) => line.role === "genre" || line.role === "identifier",
    "from the layout of the title page": ({ type, signs }) => !signs.get(type)?.length,
  },
  against: { "in-running-text": ({ line }) => line.role === "prose" },
  measures: {
    ...PLACING,
    ...Object.fromEntries(
      [...Object.keys(SHOWN_BY), PAPER].map((one) => [`is ${one}`, ({ type }: Sign) => type === one]),
    ),
    ...Object.fromEntries(
      Object.keys(SHOWN_BY).map((one) => [`signs of ${one}`, ({ signs }: Sign) => signs.get(one)?.length]),
    ),
    "signs of its own type": ({ type, signs }) => signs.get(type)?.length,
    "against: signs of other types": ({ type, signs }) =>
      [...signs].filter(([other, lines]) => other !== type && lines.length > 0).length,
    "has a DOI": ({ numbers }) => numbers.some((number) => number.startsWith("10.")),
    "has an ISBN": ({ page }) => /\bisbn\b|\b97[89] \d/.test(page.displayed),
    "has a number": ({ numbers }) => numbers.length > 0,
    "has an abstract": ({ page }) => page.abstractTop !== undefined,
    "has been received": ({ page }) => cue.IN_PRESS.test(page.displayed),
    "has a preprint's number": ({ numbers }) => numbers.some((number) => number.startsWith("arXiv")),
    "has a form": ({ front }) => front.layout.pages.some((page) => kindOf(page) === "form"),
    "has a byline": ({ byline }) => byline.length > 0,
  },
};

/** The types that a page shows a sign of, and those that its layout alone suggests. `numbers` are its identifiers. */
export function typesOn(landmarks: Landmarks, numbers: string[]): Candidate[] {
  const { page, title, front } = landmarks;
  const isAside = (line: PageLine): boolean => !page.isDense || line.proseAbove === 0 || isInMarginOrNote(line, page);
  const lines = page.lines.filter((line) => !title.includes(line) && isAside(line));
  const signs = new Map(Object.entries(SHOWN_BY).map(([type, shows]) => [type, lines.filter(shows)]));
  const byLayout = [PAPER, "report"];
  if (numbers.some((number) => number.startsWith("arXiv"))) byLayout.push("preprint");
  if (numbers.some((number) => number.startsWith("10."))) byLayout.push("journal article", "conference paper");
  return [...signs.keys(), PAPER].flatMap((type) => {
    const line = signs.get(type)?.[0] ?? (byLayout.includes(type) && page === front.pages[0] ? title[0] : undefined);
    if (!line) return [];
    const findings = examine({ ...landmarks, line, type, signs, numbers }, CLUES);
    return candidateOn(page.layout, [line], "type", [{ text: type, printed: line.text }], findings);
  });
}
