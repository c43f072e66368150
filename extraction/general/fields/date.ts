import { type DateOrder, findDates, type FoundDate, isInFuture } from "../../values/dates.ts";
import { findIdentifiers } from "../../values/identifiers.ts";
import { foldWords } from "../../values/text.ts";
import { type Candidate, type Clue, candidateOn, weigh } from "../candidate.ts";
import * as cue from "../cues.ts";
import { type Sheet, type SheetLine, follow, isInMargin, labelOf, pitch } from "../sheet.ts";

interface Mention {
  sheet: Sheet;
  line: SheetLine;
  date: FoundDate;
  /** The folded words that lead up to it, back to the date before or to its label. */
  before: string;
  /** The folded words that follow it at once. */
  after: string;
}

const isCopyright = ({ line }: Mention): boolean => /©|\(c\)|copyright/i.test(line.text);
const isPublished = ({ before, after }: Mention): boolean => cue.PUBLISHED_ON.test(before) || after.startsWith("发布");

/** A citation may wrap, with the venue on one line and the year on the next. */
function isCitation({ line, sheet }: Mention): boolean {
  if (line.role === "prose" || !sheet.isDense) return false;
  const own = follow(line, "above", 2).filter((other) => other.role !== "prose" && pitch(other, line) < 1.7);
  return isInMargin(line, sheet) || own.some(({ folded }) => cue.VENUE.test(folded));
}

const PRIOR = -1.7;

const CLUES: Clue<Mention>[] = [
  { weight: 4.5, says: "labelled as the date of publication", holds: isPublished },
  {
    weight: 2,
    says: "labelled as the date",
    holds: ({ before }) => cue.DEFENDED_ON.test(before) || /^dat\w+$|^fecha$/.test(before),
  },
  { weight: 4.5, says: "the year of the degree", holds: ({ before }) => cue.DOCTORATE.test(before) },
  { weight: 3, says: "a date on a line of its own", holds: ({ line }) => line.role === "date" },
  { weight: 1.5, says: "at the end of an imprint", holds: endsImprint },
  { weight: 2.2, says: "in the copyright notice", holds: isCopyright },
  {
    weight: 2.2,
    says: "in the page's citation line",
    holds: (mention) => isCitation(mention) && !isCopyright(mention),
  },
  {
    weight: 1.5,
    says: "the date of the proceedings",
    holds: ({ date, sheet }) => date.span && isFromProceedings(sheet),
  },
  { weight: 0.8, says: "with its month", holds: ({ date }) => date.text.length > 4 && !date.span },
  {
    weight: -2.5,
    says: "It stands in running text.",
    holds: (mention) => mention.line.role === "prose" && !isCopyright(mention),
  },
  { weight: -1.5, says: "It may be the date of a meeting.", holds: isOfMeeting },
  {
    weight: -1.5,
    says: "It dates a step before publication.",
    holds: (mention) => cue.IN_PRESS.test(mention.before) && !isPublished(mention) && mention.sheet.isDense,
  },
  { weight: -5, says: "It seems to date something else.", holds: isOfSomethingElse },
  { weight: -3, says: "It is one end of a period.", holds: isInPeriod },
  {
    weight: -0.7,
    says: "Nothing tells its day from its month, so only the year is kept.",
    holds: ({ date }) => date.ambiguous,
  },
  {
    weight: -8,
    says: "It lies in the future.",
    holds: ({ date }) => isInFuture(date),
  },
  { weight: -3, says: "It may be a number rather than a year.", holds: isMereNumber },
];

export function datesOn(sheet: Sheet, title: readonly SheetLine[], order: DateOrder | undefined): Candidate[] {
  const mentions = sheet.lines
    .filter((line) => !title.includes(line))
    .flatMap((line) => mentionsIn(line, sheet, order));
  const years = new Set(
    mentions.filter((one) => weigh(one, PRIOR, CLUES).score > -1).map(({ date }) => date.text.slice(0, 4)),
  );
  const alone: Clue<Mention> = {
    weight: 1.8,
    says: "the only year on the page",
    holds: ({ date }) => years.size === 1 && years.has(date.text.slice(0, 4)),
  };
  const dates = mentions.map((mention) => ({ mention, verdict: weigh(mention, PRIOR, [...CLUES, alone]) }));
  return [
    ...dates
      .filter(({ verdict }) => verdict.score > -3)
      .map(({ mention, verdict }) => candidateOn(sheet.page, [mention.line], "date", [mention.date], verdict)),
    ...preprintStamps(sheet),
  ];
}

function mentionsIn(line: SheetLine, sheet: Sheet, order: DateOrder | undefined): Mention[] {
  // A year in a sentence is almost always a citation, and a page has dozens.
  if (line.role === "prose" && !/©|copyright|publi|issued/i.test(line.text)) return [];
  return findDates(line.text, order).map((date, at, dates) => {
    const lead = foldWords(line.text.slice(dates[at - 1]?.end ?? 0, date.start));
    const before = lead || at > 0 ? lead : (labelOf(line)?.folded ?? "");
    return { sheet, line, date, before, after: foldWords(line.text.slice(date.end)) };
  });
}

/** "Norhaven, May 1998". */
function endsImprint({ line, date, after, sheet }: Mention): boolean {
  const isSetOff = date.text.length > 4 || /[,.–-]\s*$/.test(line.text.slice(0, date.start));
  return line.role !== "date" && !sheet.isDense && after === "" && isSetOff && line.words.length <= 8;
}

const isFromProceedings = ({ lines }: Sheet): boolean => lines.some(({ folded }) => /\bproceedings of\b/.test(folded));

function isOfMeeting({ date, line, sheet }: Mention): boolean {
  // A paper in proceedings is dated by its meeting. A report that was read at one has a date of its own.
  if (sheet.isDense || isFromProceedings(sheet)) return false;
  const near = follow(line, "above", 3).filter((other, at) => pitch(other, line) <= 1.7 * at);
  return (
    date.span === true || near.some((other) => /conference|symposium|meeting|workshop|congress/.test(other.folded))
  );
}

function isOfSomethingElse({ line, before, after }: Mention): boolean {
  if (cue.OTHER_DATE.test(before) || after.startsWith("实施")) return true;
  const { above } = line;
  const heading = above && above.words.length <= 3 && pitch(above, line) < 1.7 ? above.folded : "";
  return cue.EARLIER_DEGREE.test(line.folded) || (!/\d/.test(heading) && cue.OTHER_DATE.test(heading));
}

function isInPeriod({ line, date }: Mention): boolean {
  const [before, after] = [line.text.slice(0, date.start), line.text.slice(date.end)];
  return (
    (/(?:\d|\p{L}{3}) ?(?:[–—]|- | to | through )\s*$/u.test(before) && findDates(before).length > 0) ||
    /^\s*(?:[-–—]|to |through )\s*(?:$|\d{4}|\d* ?\p{L}+\.? \d)/u.test(after)
  );
}

function isMereNumber({ line, date }: Mention): boolean {
  if (date.text.length > 4 || date.ambiguous) return false;
  const isInNumber = findIdentifiers(line.text).some(({ start, end }) => start <= date.start && date.end <= end);
  // A postcode follows its town without a comma, and an imprint's year with one.
  const isPostcode = line.role === "place" && !line.text.endsWith(`, ${date.printed}`);
  return date.text < "1850" || isPostcode || isInNumber || cue.STREET.test(line.folded);
}

/** A preprint server stamps the day of posting up the margin. */
function preprintStamps({ page }: Sheet): Candidate[] {
  return page.stamps
    .filter((stamp) => /^arxiv:/i.test(stamp.text))
    .flatMap((stamp) => {
      const verdict = { score: 1.5, rule: "in the preprint's stamp", doubts: [] };
      return findDates(stamp.text)
        .slice(-1)
        .map((date) => candidateOn(page, [stamp], "date", [date], verdict));
    });
}
