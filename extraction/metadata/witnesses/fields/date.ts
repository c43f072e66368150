import { remembered } from "../../../remembered.ts";
import { findDates, type FoundDate, isInFuture } from "../../../values/dates/dates.ts";
import { findIdentifiers } from "../../../values/identifiers/identifiers.ts";
import { foldWords } from "../../../values/text.ts";
import * as cue from "../../../words/cues.ts";
import type { Front } from "../../front.ts";
import {
  captionOver,
  isInMargin,
  isInMarginOrNote,
  labelOf,
  linesFrom,
  type PageLine,
  pitch,
  type PreparedPage,
} from "../../prepared-page.ts";
import { type Candidate, candidateOn } from "../candidate.ts";
import { type Clues, examine } from "../clues.ts";
import { type OnLine, PLACING, type Landmarks } from "../placing.ts";

interface DateMention extends OnLine {
  date: FoundDate;
  /** The folded words that lead up to it, back to the date before or to its label. */
  before: string;
  /** The folded words that follow it. */
  after: string;
}

const yearOf = ({ date }: Pick<DateMention, "date">): number => Number(date.text.slice(0, 4));
const isCopyright = ({ line }: DateMention): boolean => /©|\(c\)|copyright|⃝|^c ?[○◯�]/i.test(line.text);
const isPublished = ({ before, after }: DateMention): boolean => cue.PUBLISHED_ON.test(before || after);
/** Its line, and those set close over it, since a citation may wrap. */
const passageOf = ({ line }: DateMention): string =>
  linesFrom(line, "above", 3)
    .filter((other, at) => pitch(other, line) <= 1.7 * at)
    .map(({ folded }) => folded)
    .join(" ");

/** Every year that the front matter prints, citations included. A work is not older than what it cites. */
const yearsIn = remembered(({ context }: Front): number[] =>
  (context.prose?.match(/(?<![\d-/.])(?:19[3-9]|20[0-4])\d(?![\d-/])/g) ?? []).map(Number),
);

const CLUES: Clues<DateMention> = {
  for: {
    "labelled as the date of publication": (mention) => isPublished(mention) && !cue.ONLINE_ON.test(mention.before),
    "labelled as the date": ({ before }) => cue.DEFENDED_ON.test(before) || cue.DATE_LABEL.test(before),
    "the year of the degree": ({ before }) => cue.DEGREE.test(before),
    "a date on a line of its own": ({ line }) => line.role === "date",
    "in the copyright notice": isCopyright,
    "in the page's citation line": (mention) => mention.page.isDense && cue.VENUE.test(passageOf(mention)),
    "at the head or foot of the page": ({ line, page }) => isInMargin(line, page),
    "at the end of an imprint": ({ line, after }) => line.role !== "date" && after === "" && line.words.length <= 8,
  },
  against: {
    "in-running-text": (mention) => mention.line.role === "prose" && !isCopyright(mention),
    "dates-a-meeting": (mention) =>
      !mention.page.isDense && (mention.date.span || cue.MEETING.test(passageOf(mention))),
    "dates-a-step": (mention) => cue.IN_PRESS.test(mention.before) && !isPublished(mention),
    "dates-something-else": isOfSomethingElse,
    "ends-a-period": isInPeriod,
    "day-or-month": ({ date }) => date.ambiguous,
    "may-be-a-number": isMereNumber,
    "dates-a-citation": ({ line, date }) =>
      /(?:et al\.?|\p{Lu}\p{Ll}+),? [([]?$/u.test(line.text.slice(0, date.start)) &&
      /^[a-z]?[)\];]/.test(line.text.slice(date.end)),
  },
  measures: {
    ...PLACING,
    "against: in the title": ({ line, title }) => title.includes(line),
    exactness: ({ date }) => date.text.length,
    "in figures": ({ date }) => date.text.length > 4 && !/\p{L}{3}/u.test(date.printed),
    span: ({ date }) => date.span,
    online: ({ before }) => cue.ONLINE_ON.test(before),
    season: ({ before }) => cue.SEASON.test(before),
    "share of its line": ({ date, line }) => date.printed.length / line.text.length,
    "figures on its line": ({ line }) => line.text.match(/\d+/g)?.length,
    "beside a number": ({ line }) => findIdentifiers(line.text).length > 0,
    "beside a body": ({ line }) => line.role === "organisation" || line.role === "place",
    "against: later years printed": (mention) => yearsIn(mention.front).filter((year) => year > yearOf(mention)).length,
    "mentions of its year": (mention) => yearsIn(mention.front).filter((year) => year === yearOf(mention)).length,
  },
};

export function datesOn(landmarks: Landmarks): Candidate[] {
  const { page } = landmarks;
  return [
    ...page.lines
      .flatMap((line) => mentionsIn(line, landmarks))
      .map((mention) => candidateOn(page.layout, [mention.line], "date", [mention.date], examine(mention, CLUES))),
    ...stampedDates(page),
  ];
}

function mentionsIn(line: PageLine, landmarks: Landmarks): DateMention[] {
  const { page, front } = landmarks;
  // A year in the body of the text is almost always a citation, and a page has dozens.
  if (line.role === "prose" && !isInMarginOrNote(line, page) && !/©|copyright|publi|issued|degree/i.test(line.text))
    return [];
  // A typed year may be spaced out, or fill a form's "19__".
  const text = line.text.replace(/^(19) (\d\d)$/, "$1$2");
  return findDates(text, front.context.dateOrder).flatMap((date, at, dates) => {
    const lead = foldWords(line.text.slice(dates[at - 1]?.end ?? 0, date.start));
    const before = lead || at > 0 ? lead : ((labelOf(line) ?? captionOver(line))?.folded ?? "");
    return isInFuture(date) ? [] : { ...landmarks, line, date, before, after: foldWords(line.text.slice(date.end)) };
  });
}

function isOfSomethingElse({ line, date, before, after }: DateMention): boolean {
  // A time of day belongs to a download or a printout.
  if (cue.OTHER_DATE.test(before || after) || /\b\d\d?:\d\d\b(?![-–\d])/.test(line.text.slice(date.end))) return true;
  return cue.EARLIER_DEGREE.test(line.folded) || cue.OTHER_DATE.test(captionOver(line)?.folded ?? "");
}

function isInPeriod({ line, date }: DateMention): boolean {
  const before = line.text.slice(0, date.start);
  const after = line.text.slice(date.end);
  return (
    (/(?:\d|\p{L}{3}) ?(?:[–—]|- | to | through )\s*$/u.test(before) && findDates(before).length > 0) ||
    /^\s*(?:[-–—]|to |through )\s*(?:$|\d{4}|\d* ?\p{L}+\.? \d)/u.test(after)
  );
}

function isMereNumber({ line, date }: DateMention): boolean {
  if (findIdentifiers(line.text).some(({ start, end }) => start <= date.start && date.end <= end)) return true;
  // "2022-05" under or after the name of a series is its fifth paper.
  const series = `${line.above?.folded ?? ""} ${foldWords(line.text.slice(0, date.start))}`;
  if (/^\d{4} ?[-/] ?\d+$/.test(date.printed) && (cue.WORKING_PAPER.test(series) || cue.REPORT.test(series)))
    return true;
  if (date.text.length > 4 || date.ambiguous) return false;
  // A postcode follows its town without a comma, and an imprint's year with one.
  const isPostcode = line.role === "place" && !line.text.endsWith(`, ${date.printed}`);
  return date.text < "1850" || isPostcode || cue.STREET.test(line.folded);
}

const STAMP_CLUES: Clues<string> = {
  for: {
    "stamped in the margin with the work's number": (text) =>
      findIdentifiers(text).some(({ kind }) => kind === "arxiv"),
  },
  against: { "dates-something-else": (text) => cue.OTHER_DATE.test(foldWords(text)) },
  measures: { stamped: () => true },
};

/** A preprint server stamps the day of posting up the margin, and a publisher the day of a download. */
function stampedDates({ layout }: PreparedPage): Candidate[] {
  return layout.stamps
    .filter(({ text }) => /\p{L}/u.test(text))
    .flatMap((stamp) =>
      findDates(stamp.text)
        .slice(-1)
        .map((date) => candidateOn(layout, [stamp], "date", [date], examine(stamp.text, STAMP_CLUES))),
    );
}
