import { groupBy } from "../../lists.ts";
import type { ObjectSet } from "../../ontologies/model.ts";
import { lengthOf, spansFrom, trimmed, within } from "../../spans.ts";
import { type RecordDraft, draftOf, measureOf, repaired, type Gauge } from "../draft.ts";
import { GUESS, type Match } from "../fields/matches.ts";
import { distributed } from "./distribute.ts";

/** A piece that is less like a record than this is a passing mention, such as a car taken in trade. */
const LEAST_PIECE = 0.55;
/** A piece with this much clutter still holds more than one record. */
const CLUTTERED = 1.6;

/** Divides a chunk that holds several records, and hands each the values that they share. */
export function divideJoined(draft: RecordDraft, gauge: Gauge): RecordDraft[] {
  const { evidence, measure } = gauge;
  if (measure.repeatedFields(evidence.vector(draft.span)) < 2) return [draft];
  const matches = within(evidence.matches, draft.span).filter(({ weight, wide }) => weight > GUESS && !wide);
  const openings = openingsIn(matches.filter(({ field }) => measure.isTelling(field)));
  const [first, second] = openings;
  if (!first || !second) return [draft];

  const edges = openings.map(({ start }) => start);
  const spans = spansFrom(edges, draft.span.end)
    .map((span) => trimmed(evidence.page.text, span, " \n\t;,*•|"))
    .filter(lengthOf);
  const head = within(matches, { start: draft.span.start, end: first.start });
  const own = spans.map((span) => within(matches, span));

  const note = `One of ${spans.length} records that were joined.`;
  const pieces = spans.map((span, at) => {
    const piece = repaired(draft, draftOf(span), "divided", note, gauge);
    return distributed(piece, sharedWith(at, head, own), "the ad that it was joined in", gauge);
  });
  const isBetter = pieces.every(
    (piece) => measureOf(piece, gauge) >= LEAST_PIECE && measure.clutter(evidence.vector(piece.span)) < CLUTTERED,
  );
  return isBetter ? pieces : [draft];
}

/** The matches at which a new record starts: where a field comes round again, and so opens the same pattern. */
function openingsIn(matches: Match[]): Match[] {
  const repeated = [...groupBy(matches, ({ field }) => field)].filter(([, all]) => all.length > 1);
  if (repeated.filter(([, all]) => new Set(all.map(({ value }) => value)).size > 1).length < 2) return [];
  const order = repeated.map(([field]) => field);
  const openings: Match[] = [];
  let seen = new Set<ObjectSet>();
  let lastRank = Infinity;
  for (const match of matches.filter(({ field }) => order.includes(field))) {
    const rank = order.indexOf(match.field);
    // A second price after the first is the same record's. A year after a price is the next one's.
    if (openings.length === 0 || (rank < lastRank && (seen.has(match.field) || rank === 0) && seen.size > 1)) {
      openings.push(match);
      seen = new Set();
    }
    seen.add(match.field);
    lastRank = rank;
  }
  return openings;
}

/**
 * What a piece may take from the others. A value that leads its piece, such as a year, holds for the pieces after it.
 * One that trails, such as a dealer's number, holds for those before it, however often it is repeated.
 */
function sharedWith(at: number, head: Match[], own: Match[][]): Match[] {
  const isRare = (field: ObjectSet): boolean =>
    own.filter((matches) => matches.some((match) => match.field === field)).length <= Math.ceil(own.length / 2);
  const leading = own
    .slice(0, at)
    .flatMap((matches) => matches.slice(0, 2))
    .filter(({ field }) => field.max === 1 && field.type !== "money" && isRare(field));
  const trailing = own
    .slice(at + 1)
    .flat()
    .filter(({ field }) => field.type === "phone");
  return [...trailing, ...leading.toReversed(), ...head];
}
