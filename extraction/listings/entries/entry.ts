import { maxBy, sumBy } from "es-toolkit";
import { splitAt } from "../../../common/non-empty.ts";
import { groupBy } from "../../lists.ts";
import { firstFrom, lengthOf, overlaps, type Span, spanAt, trimmed } from "../../spans.ts";
import { isCell, type Node, type Page, textOf } from "../page/page.ts";
import { ancestorsOf } from "../sites/steps.ts";

export const ROLES = ["title", "authors", "number", "date", "link"] as const;
export type EntryRole = (typeof ROLES)[number];

/** One record of an index, while it is taken apart. */
export interface IndexEntry {
  page: Page;
  span: Span;
  /** Its lines and cells. */
  cells: Span[];
  /** What a heading or a label gives a role. A class name is `loose`. */
  announced: (Span & { role: EntryRole; loose: boolean })[];
  /** What is known to be something, and so is free for nothing else. */
  taken: Span[];
  /** What follows the label of any line below the first label that most entries have. */
  afterLaterLabels: Span[];
}

/** A text that may have a role. Those with one `key` stand in the same place of their entries. */
export interface Claimant extends Span {
  key: string;
  merit: number;
}

export const EDGE = " \n\t.,;:|·•/–—-";
const OPENING = `${EDGE})]}>*`;
const CLOSING = `${EDGE}([{<`;

/** A span without the marks that part it from its neighbours. */
export function bare({ text }: Page, span: Span): Span {
  const { start } = trimmed(text, span, OPENING);
  return { start, end: Math.max(start, trimmed(text, { start, end: span.end }, CLOSING).end) };
}

/** What is left of some spans without others. */
export function without(spans: Span[], others: Span[]): Span[] {
  const around = (span: Span, other: Span): Span[] =>
    [
      { start: span.start, end: other.start },
      { start: other.end, end: span.end },
    ].filter((part) => lengthOf(part) > 0);
  let left = spans;
  for (const other of others) left = left.flatMap((span) => (overlaps(span, other) ? around(span, other) : span));
  return left;
}

/** The stretches of an entry's cells that have no role yet. */
export function freeIn({ page, cells, taken }: IndexEntry): Span[] {
  return without(cells, taken)
    .map((run) => bare(page, run))
    .filter((run) => /\p{L}.*\p{L}/su.test(textOf(page, run)));
}

/** The elements around the start of a span, innermost first, as far as they lie in the entry. */
export function nodesAround({ page, span: whole }: IndexEntry, span: Span): Node[] {
  const phrase = spanAt(page.phrases, span.start) ?? page.phrases[firstFrom(page.phrases, span.start)];
  const all = phrase ? [phrase.node, ...ancestorsOf(phrase.node)] : [];
  return all.filter(
    (node) => node.start >= whole.start && node.end <= whole.end + 1 && lengthOf(node) < lengthOf(whole),
  );
}

/** Where a span stands in its entry, in terms that hold from one entry to the next. */
export function placeIn(entry: IndexEntry, span: Span): string {
  const nodes = nodesAround(entry, span);
  const steps = nodes.map((node) =>
    isCell(node)
      ? node.parent?.children.findIndex((cell) => cell === node)
      : `${node.tag}.${splitAt(node.className, /[\s\d]/)[0]}`,
  );
  const block = nodes.find((node) => node.block || isCell(node));
  const isNamed = block !== undefined && (isCell(block) || block.className !== "");
  const line = entry.cells.filter(({ start }) => start <= span.start && (!isNamed || start >= block.start)).length;
  return `${steps.join()} ${line}`;
}

export function announcing({ announced }: IndexEntry, span: Span, role: EntryRole): number {
  const over = announced.filter((one) => overlaps(one, span));
  const weightOf = (one: (typeof over)[number]): number => (one.loose ? 0.35 : 1) * (one.role === role ? 1 : -1);
  return over.some((one) => one.role === role && !one.loose) ? 1 : Math.max(-1, sumBy(over, weightOf));
}

/** How far the other entries count against an entry's own text. */
const OTHERS = 0.6;

const keyOf = ({ key }: Claimant): string => key;
const meritOf = ({ merit }: Claimant): number => merit;

/** Each entry's best candidate, by its own merit and by that of its place in all the entries. */
export function elect<One extends Claimant>(candidates: One[][], least: number): (One | undefined)[] {
  const bestInEach = candidates.flatMap((own) =>
    Array.from(groupBy(own, keyOf).values(), (rivals) => maxBy(rivals, meritOf)),
  );
  const supports = new Map<string, number>();
  // A place that few entries have is judged by those few, and a little against it.
  for (const [key, votes] of groupBy(bestInEach, keyOf))
    supports.set(key, (OTHERS * sumBy(votes, meritOf)) / (votes.length + (candidates.length - votes.length) / 8));
  const scoreOf = ({ key, merit }: One): number => (1 - OTHERS) * merit + supports.get(key)!;
  const bestOfEach = candidates.map((own) => maxBy(own, scoreOf));
  return bestOfEach.map((best) => (best && scoreOf(best) >= least ? best : undefined));
}
