import { within } from "../../spans.ts";
import { type RecordDraft, draftOf, measureOf, repaired, type Gauge } from "../draft.ts";

/** Two chunks further apart than this many characters have something else between them. */
const WIDEST_GAP = 3;
/** A chunk this like a record needs nothing from its neighbour. */
const WHOLE = 0.75;
const LEAST_GAIN = 0.05;

/** Joins neighbouring chunks that are halves of one record: together they measure more, and say nothing twice. */
export function mergeSplit(
  drafts: RecordDraft[],
  standsAlone: (draft: RecordDraft) => boolean,
  gauge: Gauge,
): RecordDraft[] {
  const merged: RecordDraft[] = [];
  for (const draft of drafts) {
    const last = merged.at(-1);
    const joined = last && !standsAlone(last) && !standsAlone(draft) && joinedWith(last, draft, gauge);
    if (joined) merged[merged.length - 1] = joined;
    else merged.push(draft);
  }
  return merged;
}

function joinedWith(first: RecordDraft, second: RecordDraft, gauge: Gauge): RecordDraft | undefined {
  const { evidence, measure } = gauge;
  const opensWithLink = ({ span }: RecordDraft): boolean =>
    within(evidence.page.links, { start: span.start, end: span.start + 1 }).length > 0;
  if (second.span.start - first.span.end > WIDEST_GAP || (opensWithLink(first) && opensWithLink(second)))
    return undefined;
  const one = evidence.vector(first.span);
  const other = evidence.vector(second.span);
  const clashes = evidence.ontology.fields.some(
    (field) => one[field.index] && other[field.index] && (measure.isTelling(field) || field.type === "phone"),
  );
  const before = measure.of(one);
  const next = measure.of(other);
  if (clashes || before === 0 || Math.min(before, next) >= WHOLE) return undefined;
  // The second half goes on where the first stops. One that starts like a record of its own is something else for sale.
  const { text } = evidence.page;
  const opening = text.slice(second.span.start, second.span.start + 24);
  const goesOn =
    /[,:;–-]/.test(text.charAt(first.span.end - 1)) ||
    /^(?:\P{Lu}|[\p{L} ]+:)/u.test(opening) ||
    evidence.matchAt(second.span.start);
  if (!goesOn || !measure.isNamed(one)) return undefined;
  const whole = { ...draftOf({ start: first.span.start, end: second.span.end }), repairs: first.repairs };
  const isBetter = measureOf(whole, gauge) > Math.max(before, next) + LEAST_GAIN;
  return isBetter ? repaired(first, whole, "merged", "It was split across a boundary.", gauge) : undefined;
}
