import { compact, maxBy, zip } from "es-toolkit";
import { groupBy } from "../../lists.ts";
import type { ObjectSet } from "../../ontologies/model.ts";
import { contains, lengthOf, overlaps, shifted, type Span, spansOf, within } from "../../spans.ts";
import { foldWords } from "../../values/text.ts";
import { closing } from "../../words/lists.ts";
import { datesIn } from "../fields/dates.ts";
import type { Evidence } from "../fields/evidence.ts";
import { GUESS } from "../fields/matches.ts";
import { isDocumentLink } from "../fields/recognisers.ts";
import { isLink, type Link, type Page, resolveLink, textOf } from "../page/page.ts";
import { nodeAround } from "../page/places.ts";
import type { PagePiece } from "../sites/boundaries.ts";
import { ancestorsOf, linksIn } from "../sites/steps.ts";
import { bylinesOf } from "./authors.ts";
import { announcing, type Claimant, elect, type IndexEntry, placeIn, type EntryRole, ROLES, without } from "./entry.ts";
import { isSetOff, LONGEST_CELL, numbersOf } from "./numbers.ts";
import { titlesOf } from "./titles.ts";

/** The parts of one entry of an index. */
export type EntryParts = Record<EntryRole, PagePiece[]>;

const FILE_TYPE = "pdf|ps|postscript|dvi|html?|te?xt|docx?|epub|zip|gz|bib(?:tex)?";
const FORMAT = `${FILE_TYPE}|doi|url|abstract|full[ -]?text|download|slides`;
const SIZE = String.raw`\d[\d.,]* ?(?:[kmg]i?[bo]?|bytes|pages|pp|p)\b\.?`;
const IN_BRACKETS = String.raw`[[(](?:format: )?(?:[ ,;:|/.=-]*(?:${FORMAT}|${SIZE}|file|here))+[ .]*[\])]`;
/** A note on an entry's files, in brackets or by itself. */
const FILE_NOTE = new RegExp(`${IN_BRACKETS}|(?<=^|[,.] )${SIZE}(?=$|[,.])`, "gi");
const FILE_LINK = new RegExp(String.raw`^(?:\W*(?:${FORMAT}|${SIZE}|file|view|version))+\W*$`, "i");
/** The words of a link to something that goes with the work. */
const COMPANION_LINK = /^\W*(?:video|audio|recording|talk|poster|code|data|demo)\W*$/i;
/** An address that is printed out is no part of a title. */
const ADDRESS = /\bhttps?:\/\/\S+|\bdoi: ?10\.\S+/gi;
/** A link that lacks its "mailto:". */
const MAILBOX = /^[\w.+-]+@[\w-]+(?:\.[\w-]+)+$/;
const LABEL = /(?<=^|[.,;(] ?)\p{L}[\p{L} ()/.]{1,24}?:(?= |$)/gu;
const BEFORE_DATE = [closing("date label"), closing("published on"), closing("defended on"), closing("seasons")];
const OTHER_FILE = /\.(?:ps|dvi|docx?|rtf|odt|epub|txt)(?:\.(?:gz|z))?(?:$|[?#])/i;
const BESIDE_THE_WORK = /slides|poster|supplement|appendix|presentation|errat|abstract|summary|\bbib/i;
/** A preformatted line this long was broken by the margin. */
const FULL_LINE = 55;

export const roleOf = ({ constants }: ObjectSet): EntryRole | undefined =>
  ROLES.find((role) => constants.some(({ finder }) => finder.kind === "record" && finder.name === `entry-${role}`));

/** The page with the lines of its preformatted text joined where only the margin broke them. All places stay. */
function unwrapped(page: Page, entries: Span[]): Page {
  let { text } = page;
  const starts = new Set(entries.map(({ start }) => start));
  for (const { start, end } of page.nodes.filter(({ tag }) => tag === "pre")) {
    const lines = text.slice(start, end).split("\n");
    let offset = start;
    const joined = lines.map((line, at) => {
      const next = lines[at + 1];
      offset += line.length + 1;
      const goesOn =
        next &&
        !starts.has(offset) &&
        (line.length >= FULL_LINE || /^\p{Ll}/u.test(next)) &&
        !/^[\p{L} ]{1,20}:|\t/u.test(next);
      return next === undefined ? line : line + (goesOn ? " " : "\n");
    });
    text = text.slice(0, start) + joined.join("") + text.slice(end);
  }
  if (text === page.text) return page;
  const phrases: Page["phrases"] = [];
  for (const phrase of page.phrases) {
    const last = phrases.at(-1);
    const isJoined = last?.node === phrase.node && page.text[phrase.start - 1] !== text[phrase.start - 1];
    if (isJoined) last.end = phrase.end;
    else phrases.push({ ...phrase });
  }
  return { ...page, text, phrases };
}

const cellsOf = (page: Page, span: Span): Span[] => spansIn(/[^\n\t]+/g, page, span);

function spansIn(pattern: RegExp, page: Page, span: Span): Span[] {
  return spansOf(pattern, textOf(page, span)).map((found) => shifted(found, span.start));
}

function labelsIn(page: Page, cells: Span[]): (Span & { cell: Span })[] {
  return cells.flatMap((cell) => spansIn(LABEL, page, cell).map((label) => ({ ...label, cell })));
}

/** The entries, with all taken that is plainly none of their parts: labels, notes on files, other fields' values. */
function entriesOf(page: Page, { labelled, matches }: Evidence, spans: Span[]): IndexEntry[] {
  const printed = spans.map((span) => {
    const cells = cellsOf(page, span);
    return { span, cells, labels: labelsIn(page, cells) };
  });
  const allLabels = printed.flatMap(({ labels }) => labels);
  const uses = groupBy(allLabels, (label) => textOf(page, label));
  const usual = new Set([...uses.values()].filter(({ length }) => length > Math.max(1, spans.length / 2)).flat());
  return printed.map(({ span, cells, labels }) => {
    const said = within(labelled, span);
    const announced = said.flatMap(({ start, end, field, by }) => {
      const role = roleOf(field);
      // Under "Title" there may be more lines than the title's.
      const first = role === "title" ? Math.min(end, cellsOf(page, { start, end })[0]?.end ?? end) : end;
      return role ? { start, end: first, role, loose: by === "markup" } : [];
    });
    const recurring = labels.filter((label) => usual.has(label));
    const labelledElse = recurring.map((label, place) => {
      const isOurs = announced.some(({ start, loose }) => !loose && start >= label.end && start <= label.end + 2);
      const next = recurring[place + 1];
      return isOurs ? label : { start: label.start, end: next?.cell === label.cell ? next.start : label.cell.end };
    });
    const notes = cells.flatMap((cell) => [...spansIn(FILE_NOTE, page, cell), ...spansIn(ADDRESS, page, cell)]);
    const taken = [
      ...labelledElse,
      ...notes,
      ...within(page.phrases, span).filter((phrase) => lengthOf(phrase) < 40 && FILE_LINK.test(textOf(page, phrase))),
      ...within(page.links, span).filter((link) => COMPANION_LINK.test(textOf(page, link))),
      ...said.filter(({ field }) => !roleOf(field)),
      ...within(matches, span)
        .filter(({ field, weight }) => !roleOf(field) && weight > GUESS)
        .map((match) => withLeadIn(page, match)),
    ];
    const firstLabelled = recurring[0]?.start ?? span.end;
    const afterLaterLabels = labels
      .filter(({ start, cell }) => start === cell.start && start > firstLabelled)
      .map(({ end, cell }) => ({ start: end, end: cell.end }));
    return { page, span, cells, announced, taken, afterLaterLabels };
  });
}

/** A value with the few words that introduce it: "supervised by", "last revised". */
function withLeadIn({ text }: Page, { start, end }: Span): Span {
  const lead = /(?<=^|[\n\t(]|[,.;] |[-–—] )[\p{L}’' -]{2,30}[:.]? $/u.exec(
    text.slice(Math.max(0, start - 40), start),
  )?.[0];
  return { start: start - (lead?.length ?? 0), end };
}

function datesOf(entry: IndexEntry): (Claimant & { whole: Span })[] {
  const { page, cells } = entry;
  const numbered = entry.taken.filter((span) => "key" in span);
  const short = cells.filter((cell) => lengthOf(cell) < LONGEST_CELL);
  return without(short, numbered).flatMap((cell) =>
    datesIn(page.text, cell).map((date, order) => {
      const whole = withLeadIn(page, date);
      const lead = foldWords(page.text.slice(whole.start, date.start));
      const isIntroduced = lead !== "" && BEFORE_DATE.some((words) => words.test(lead));
      const merit =
        announcing(entry, date, "date") * (isSetOff(entry, date) && announcing(entry, date, "title") > 0 ? 0.3 : 1) +
        (isIntroduced || isSetOff(entry, date) ? 0.7 : 0.2) +
        (lengthOf(date) > 4 ? 0.3 : 0) -
        order / 10;
      return { start: date.start, end: date.end, whole: isIntroduced ? whole : date, merit, key: placeIn(entry, date) };
    }),
  );
}

/** The work's own file where there is a link to one, and otherwise its page. */
function linkOf({ page, span }: IndexEntry, named: Span[]): PagePiece[] {
  const node = nodeAround(page, span);
  const links = linksIn(page, { ...span, node: lengthOf(node) === lengthOf(span) ? node : undefined });
  const around = ancestorsOf(node).filter(isLink);
  const meritOf = (link: Link): number => {
    const text = textOf(page, link);
    const isOnName = named.some((part) => overlaps(part, link));
    const isDocument = isDocumentLink(link.href, text);
    const isBeside = !isOnName && BESIDE_THE_WORK.test(`${text} ${link.href.split("/").at(-1)}`);
    const isFile = OTHER_FILE.test(link.href) || (FILE_LINK.test(text) && !isBeside);
    return (isDocument ? 4 : 0) + (isOnName ? 2 : isFile ? 1.5 : 0) - (isBeside ? 3 : 0) + (links.length < 2 ? 0.5 : 0);
  };
  const usable = [...links, ...around]
    .filter(({ href }) => !MAILBOX.test(href) || isDocumentLink(href, ""))
    .map((link) => ({ link, merit: meritOf(link), text: resolveLink(link.href, page.base) }))
    .filter(({ merit, text }) => merit > 0 && text);
  const best = maxBy(usable, ({ merit }) => merit);
  if (!best) return [];
  const { start, end } =
    contains(span, best.link) && best.link.start < span.end ? best.link : { start: span.start, end: span.start };
  return [{ start, end, text: best.text }];
}

/**
 * Takes apart the entries of an index of documents, be it a table, a list of citations or cards. The parts are found
 * from the plainest to the least plain, and each in the place where the other entries have theirs.
 */
export function readEntries(evidence: Evidence, spans: Span[]): EntryParts[] {
  const page = unwrapped(evidence.page, spans);
  const entries = entriesOf(page, evidence, spans);
  function take(parts: (Span | undefined)[]): void {
    for (const [{ taken }, part] of zip(entries, parts)) if (part) taken.push(part);
  }
  const { numbers, ordinals } = numbersOf(page, entries);
  take(ordinals);
  take(numbers.map((number) => number && { ...number, ...number.whole }));
  const allDates = entries.map(datesOf);
  const dates = elect(allDates, 0.45);
  for (const [{ taken }, own, elected] of zip(entries, allDates, dates))
    taken.push(...own.filter((date) => date === elected || date.merit >= 0.8).map(({ whole }) => whole));
  const bylines = bylinesOf(entries);
  take(bylines.map((byline) => byline?.whole));
  const titles = titlesOf(entries);
  return entries.map((entry, at) => {
    const title = compact([titles[at]]);
    const number = compact([numbers[at]]);
    const link = linkOf(entry, [...title, ...number]);
    return { title, number, date: compact([dates[at]]), authors: bylines[at]?.names ?? [], link };
  });
}
