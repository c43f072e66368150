import { sum, sumBy } from "es-toolkit";
import { shareOf } from "../../lists.ts";
import { byStart, firstFrom, isSameSpan, lengthOf, type Span, trimmed, within } from "../../spans.ts";
import type { Gauge } from "../draft.ts";
import { GUESS } from "../fields/matches.ts";
import type { Page } from "../page/page.ts";
import { alikeTo, type Cut, cutsOf } from "./cuts.ts";

/** A chunk that is less complete than this tells against its cut, and a record split in two scores less than whole. */
const LEAST_COMPLETE = 0.22;
/** What is left of a chunk's worth when it lacks a required field. */
const INCOMPLETE = 0.3;
/** A chunk this complete may be mended by a repair. */
const HALF_A_RECORD = 0.58;
/** The less a cut follows the tree, the more it gathers up whatever lies around the list. */
const TRUST: Record<Cut["kind"], number> = { elements: 1, siblings: 0.95, period: 0.8, "boundary tag": 0.75 };
/** Another list of the same markup counts when its records are this good beside the best list's. One of other markup must do better. */
const AS_GOOD = { sameMarkup: 0.4, otherMarkup: 0.85 };
/** The worth of a chunk in which nothing was found. */
const EMPTY = -0.02;
/** A record seldom falls into more pieces than this that each look like one. */
const MOST_PIECES = 3;
const MOST_RUNNERS_UP = 60;
/** The line that introduces a site's suggestions, which are no part of the listing. */
const MAY_LIKE = "you (?:may|might) (?:also )?(?:like|be interested in)";
const VIEWED = "recently viewed|(?:also|others) viewed";
const TEASERS = new RegExp(String.raw`(?:${MAY_LIKE}|recommended for you|${VIEWED})[^\n]{0,20}\n$`, "i");

interface Chunk extends Span {
  worth: number;
  hasRequired: boolean;
}

export interface LocatedChunks {
  how: string;
  chunks: Span[];
  /** What has the chunks' markup, and too few values to be taken for a record at sight. */
  strays: Span[];
}

interface ScoredCut extends Cut {
  chunks: Chunk[];
  score: number;
}

/** The chunks that are most like records, in reading order. Headers, trailers and navigation fall outside them. */
export function locateChunks(gauge: Gauge): LocatedChunks {
  const { page } = gauge.evidence;
  const [best, ...others] = cutsOf(gauge.evidence)
    .map((cut) => judge(cut, gauge))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score);
  if (!best) return { how: "the whole page", chunks: [page.nodes[0]], strays: [] };

  let { chunks } = best;
  const wanted = AS_GOOD.otherMarkup * typicalWorth(chunks);
  // The page's own heading may read like a title by an author.
  const isPageHeading = (chunk: Span): boolean =>
    page.headings.some((heading) => heading.tag === "h1" && isSameSpan(heading, chunk));
  for (const other of others.slice(0, MOST_RUNNERS_UP)) {
    const good = other.chunks.filter(({ worth }) => worth >= wanted);
    const apart = good.filter((chunk) => !overlapsAny(chunks, chunk) && !isPageHeading(chunk));
    if (other.kind === "elements" && good.length > other.chunks.length / 2) chunks = inOrder([...chunks, ...apart]);
  }
  const teasers = inOrder(best.lists.filter((list) => isTeaser(list, page)).flat());
  const strays = alikeTo(best.chunks, best, page)
    .map((span) => trimmed(page.text, span))
    .filter((span) => lengthOf(span) > 0 && !overlapsAny(chunks, span) && !overlapsAny(teasers, span));
  return { how: best.how, chunks, strays: inOrder(strays) };
}

const isTeaser = ([first]: Span[], { text }: Page): boolean =>
  !first || TEASERS.test(text.slice(Math.max(0, first.start - 60), first.start));

function judge(cut: Cut, gauge: Gauge): ScoredCut {
  const all = cut.lists
    .filter((list) => !isTeaser(list, gauge.evidence.page))
    .map((list) => list.map((span) => chunkOf(span, gauge)));
  const wanted = AS_GOOD.sameMarkup * typicalWorth(all.flat());
  const kept = inOrder(
    all.filter((list) => list.some(({ worth }) => worth > 0) && typicalWorth(list) >= wanted).flat(),
  );
  const chunks = withoutHeaderAndTrailer(kept);
  const split = cut.kind === "elements" ? [] : all.filter((list) => isOneRecord(list, gauge));
  const isThroughRecords = split.length > Math.max(2, all.length / 2);
  // The pieces of one record are worth only as much as the best of them.
  const doubled = isThroughRecords ? sumBy(split, worthBesideBest) : 0;
  const total = sumBy(chunks, ({ worth }) => worth) - doubled;
  // A cut through the middle of each record leaves good halves, and as many scraps.
  const scraps = shareOf(chunks, ({ worth, hasRequired }) => !hasRequired && worth > EMPTY);
  return { ...cut, chunks, score: total * TRUST[cut.kind] * (1 - scraps / 4) };
}

/**
 * Whether some chunks are only the pieces of one record. Any piece with a link and a few words looks like an entry, but
 * true neighbours each have a date or a name of their own.
 */
function isOneRecord(pieces: Chunk[], { evidence }: Gauge): boolean {
  if (pieces.filter(({ worth }) => worth > 0).length > MOST_PIECES) return false;
  const fields = pieces.flatMap((piece) => {
    const sure = within(evidence.matches, piece).filter(({ field, weight }) => weight > GUESS && field.type !== "link");
    return [...new Set(sure.map(({ field }) => field))];
  });
  return fields.length > 0 && new Set(fields).size === fields.length;
}

function worthBesideBest(pieces: Chunk[]): number {
  const worths = pieces.map(({ worth }) => worth).filter((worth) => worth > 0);
  return sum(worths) - Math.max(0, ...worths);
}

function chunkOf({ start, end }: Span, { evidence, measure }: Gauge): Chunk {
  const count = evidence.count({ start, end });
  if (count === 0) return { start, end, worth: EMPTY, hasRequired: false };
  const vector = evidence.vector({ start, end });
  const hasRequired = measure.hasRequired(vector);
  const excess = measure.completeness(vector) ** 2 - LEAST_COMPLETE;
  // Of two chunks that hold the same record, the one with more of its values is a little better.
  const worth =
    (excess * (1 + Math.min(0.02, count / 1000)) * (hasRequired ? 1 : INCOMPLETE)) / measure.clutter(vector);
  return { start, end, worth: excess < 0 ? excess / 10 : worth, hasRequired };
}

/** The mean of the worths, with each weighed by itself, so that chaff among the records does not lower it. */
function typicalWorth(chunks: Chunk[]): number {
  const worths = chunks.map(({ worth }) => Math.max(1e-9, worth));
  return sumBy(worths, (worth) => worth * worth) / (sum(worths) || 1);
}

/** Where nearly all records are whole, the scraps before the first and after the last are not records. */
function withoutHeaderAndTrailer(chunks: Chunk[]): Chunk[] {
  const mayBeRecord = ({ hasRequired, worth }: Chunk): boolean =>
    hasRequired || worth >= (HALF_A_RECORD ** 2 - LEAST_COMPLETE) * INCOMPLETE;
  const inner = chunks.slice(chunks.findIndex(mayBeRecord), chunks.findLastIndex(mayBeRecord) + 1);
  const telling = inner.filter(({ worth }) => worth > 0);
  return telling.length > 2 && telling.filter(({ hasRequired }) => hasRequired).length >= 0.9 * telling.length
    ? inner
    : chunks;
}

const inOrder = <One extends Span>(chunks: One[]): One[] => chunks.sort(byStart);

function overlapsAny(spans: Span[], span: Span): boolean {
  const before = spans[firstFrom(spans, span.end) - 1];
  return before !== undefined && before.end > span.start;
}
