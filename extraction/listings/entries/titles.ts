import { uniq, zip } from "es-toolkit";
import { splitAt } from "../../../common/non-empty.ts";
import { groupBy } from "../../lists.ts";
import { contains, lengthOf, shifted, type Span, trimmed, within } from "../../spans.ts";
import { isOrganisation } from "../../values/names/organisations.ts";
import { countOf, foldWords, wordCount } from "../../values/text.ts";
import { GENRE } from "../../words/cues.ts";
import { opening, somewhere } from "../../words/lists.ts";
import { isVenueLike, STOP } from "../fields/citation.ts";
import { isCell, isHeading, type Node, type Page, textOf } from "../page/page.ts";
import { announcing, bare, type Claimant, elect, freeIn, type IndexEntry, nodesAround, placeIn } from "./entry.ts";

const IN_DOUBLE_QUOTES = '["“„«] ?(?<inner>[^"“”«»]{6,}?) ?["”“»]';
const IN_SINGLE_QUOTES = String.raw`[‘'](?<single>\p{Lu}.{6,}?)[’'](?![\p{L}\d])`;
const QUOTED = new RegExp(String.raw`(?<![\p{L}\d])(?:${IN_DOUBLE_QUOTES}|${IN_SINGLE_QUOTES})`, "dsu");
const IN_QUOTES = /^["“„«][^"“”«»]*["”“»]$/;
/** Chinese and Japanese set a title in these, and may set a quotation within it in the same. */
const IN_CORNERS = /^[「『《].*[」』》]$/su;
/** The list's own words on a work, in brackets after its title: "(replaced by a later note)". */
const REMARK = / \(\p{Ll}+(?: [^ ()]+){2,}\)?$/u;
const KIND_OF_WORK = somewhere("thesis", "working paper", "report", "memorandum");
const OF_A_DEGREE = opening("degree", "submission");
/** What type and marks say of a text. */
const STANDING = { quoted: 0.55, heading: 0.55, a: 0.4, emphasis: 0.3, whole: 0.1 };
const EMPHASIS = new Set(["b", "strong", "i", "em", "cite", "q", "u"]);
const LATENESS = 0.12;

const standingOf = (node: Node): number =>
  isHeading(node) ? STANDING.heading : node.href ? STANDING.a : EMPHASIS.has(node.tag) ? STANDING.emphasis : 0;

type Recurs = (text: string) => boolean;

/** Whether a text says what kind of work this is or who issued it, and nothing of its subject. */
function isAboutTheWork(text: string, recurs: Recurs): boolean {
  const [part] = splitAt(text, /[,;(]| [-–—] |\. (?=\p{Lu}\p{Ll}{3})/u);
  const folded = foldWords(part);
  if (recurs(part) || GENRE.test(folded)) return true;
  return (
    wordCount(part) <= 6 &&
    (KIND_OF_WORK.test(folded) || OF_A_DEGREE.test(folded) || isOrganisation(part) || isVenueLike(part))
  );
}

/** Running text up to where its title ends. */
function firstPartOf({ page, cells }: IndexEntry, run: Span, recurs: Recurs): Span {
  const text = textOf(page, run).replaceAll("\n", " ");
  const isOwnCell =
    cells.length > 1 && cells.some((cell) => lengthOf(cell) <= lengthOf(run) + 2 && contains(cell, run));
  const stops = isOwnCell
    ? []
    : Array.from(text.matchAll(STOP), ({ index }) => index).filter((at) => text[at - 1] === ".");
  const tails = [...text.matchAll(/[,.;] |(?<=[?!]) | \(| [-–—] /g)].filter(
    ({ index, 0: mark }) =>
      isAboutTheWork(text.slice(index + mark.length, index + 80), recurs) && (!isOwnCell || mark !== ", "),
  );
  const remark = REMARK.exec(text)?.index ?? text.length;
  return { start: run.start, end: run.start + Math.min(remark, ...stops, ...tails.map(({ index }) => index)) };
}

function unquoted(page: Page, span: Span): Span {
  const text = textOf(page, span);
  if (IN_CORNERS.test(text)) return { start: span.start + 1, end: span.end - 1 };
  return IN_QUOTES.test(text) ? bare(page, trimmed(page.text, span, '"“”„«» ')) : span;
}

function candidatesIn(entry: IndexEntry, run: Span, order: number, recurs: Recurs): Claimant[] {
  const { page } = entry;
  const quoted = QUOTED.exec(textOf(page, run).slice(0, 600));
  const { inner, single } = quoted?.indices?.groups ?? {};
  const [start = 0, end = 0] = inner ?? single ?? [];
  const isQuotedWhole =
    quoted &&
    (quoted.index === 0 || /[,.:] $/.test(textOf(page, run).slice(0, quoted.index))) &&
    !/^(?::| \p{Ll}{3}| \p{Lu}\p{Ll}+ \p{L}+ \p{L})/u.test(
      quoted[0].match(/[.,]["”]$/) ? "" : textOf(page, run).slice(quoted.index + quoted[0].length),
    );
  const marked = [...new Set([...nodesAround(entry, run), ...within(page.nodes, run)])].filter(
    (node) =>
      standingOf(node) > 0 &&
      lengthOf(node) > 0 &&
      !/\p{Ll} $/u.test(page.text.slice(Math.max(run.start, node.start - 2), node.start)),
  );
  const part = firstPartOf(entry, run, recurs);
  const options: [kind: string, span: Span, standing: number][] = [
    ["plain", part, part.end === run.end ? STANDING.whole : 0],
    ...marked.map((node): [string, Span, number] => {
      const span = { start: Math.max(node.start, run.start), end: Math.min(node.end, run.end) };
      const runsOn = /^ \p{Ll}{2}/u.test(page.text.slice(span.end, Math.min(run.end, span.end + 3))) && !node.href;
      return [node.tag, span, runsOn ? -0.3 : standingOf(node)];
    }),
  ];
  if (isQuotedWhole) options.push(["quoted", shifted({ start, end }, run.start), STANDING.quoted]);
  return options.flatMap(([kind, stretch, standing]) => {
    const span = unquoted(page, bare(page, stretch));
    const text = textOf(page, span);
    const words = wordCount(text);
    if (!/\p{L}{2}/u.test(text)) return [];
    const merit =
      Math.min(words, 5) / 5 +
      standing +
      announcing(entry, span, "title") -
      LATENESS * order -
      Math.min(1, Math.max(0, words - 28) / 20) -
      (words > 15 && /\p{Ll}{2}\. \p{Lu}|\d\. \p{Lu}/u.test(text) ? 0.5 : 0) -
      (recurs(text) || GENRE.test(foldWords(text)) ? 0.8 : isAboutTheWork(text, () => false) && words <= 8 ? 0.35 : 0) -
      (countOf(text, /\d/g) > text.length / 3 || /^https?:/.test(text) ? 0.8 : 0) -
      (/^\p{Ll}+ /u.test(text) ? 0.3 : 0);
    return { ...span, merit, key: kind === "quoted" ? kind : `${kind} ${placeIn(entry, span)}` };
  });
}

/** A title whose line ends in a colon goes on in the next, if that is in the same cell of a table. */
function withSubtitle(entry: IndexEntry, title: Claimant): Claimant {
  const below =
    entry.page.text.startsWith(":\n", title.end) && freeIn(entry).find(({ start }) => start === title.end + 2);
  const cell = nodesAround(entry, title).find(isCell);
  return below && cell && contains(cell, below) ? { ...title, end: below.end } : title;
}

/** Each entry's title: the text that stands out most, of what has no other role. */
export function titlesOf(entries: IndexEntry[]): (Claimant | undefined)[] {
  const runs = entries.map((entry) => freeIn(entry).slice(0, 8));
  const partsOf = (text: string): string[] => text.slice(0, 400).split(/[,;(]|\. | [-–—] /);
  const parts = zip(entries, runs).flatMap(([{ page }, own]) =>
    uniq(own.flatMap((run) => partsOf(textOf(page, run))).map(foldWords)),
  );
  const counts = groupBy(parts, (part) => part);
  const recurs: Recurs = (text) => (counts.get(foldWords(text))?.length ?? 0) >= Math.max(3, entries.length / 6);
  const candidates = zip(entries, runs).map(([entry, own]) =>
    own.flatMap((run, order) => candidatesIn(entry, run, order, recurs)),
  );
  return zip(entries, elect(candidates, 0)).map(([entry, title]) => title && withSubtitle(entry, title));
}
