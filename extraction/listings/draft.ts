import { round } from "../numbers.ts";
import type { RecordMeasure } from "../ontologies/measure.ts";
import type { Span } from "../spans.ts";
import type { Evidence } from "./fields/evidence.ts";
import type { Match } from "./fields/matches.ts";

export type RepairKind = "distributed" | "divided" | "merged" | "pulled in";

export interface Repair {
  kind: RepairKind;
  /** What was done, in a sentence. */
  note: string;
  before: number;
  after: number;
}

/** A stretch of the listing, or of a page that it links to. */
export interface DraftPart extends Span {
  evidence: Evidence;
}

/** A record on its way through the repairs. */
export interface RecordDraft {
  /** Its own text in the listing. */
  span: Span;
  /** Values that stand elsewhere in the listing, and hold for this record too. */
  factored: Match[];
  offPage: DraftPart[];
  repairs: Repair[];
}

/** A draft with the values of its fields. */
export interface Assigned {
  draft: RecordDraft;
  values: Match[];
}

/** What a draft is measured with. */
export interface Gauge {
  evidence: Evidence;
  measure: RecordMeasure;
}

export const draftOf = ({ start, end }: Span): RecordDraft => ({
  span: { start, end },
  factored: [],
  offPage: [],
  repairs: [],
});

/** What the record's own text says counts in full. The rest only fills what is missing. */
export function vectorOf({ span, factored, offPage }: RecordDraft, { evidence }: Gauge): number[] {
  const vector = evidence.vector(span);
  for (const { field } of factored) vector[field.index] ||= 1;
  for (const part of offPage)
    for (const [at, count] of part.evidence.vector(part).entries()) vector[at] ||= Math.min(count, 1);
  return vector;
}

export const measureOf = (draft: RecordDraft, gauge: Gauge): number => gauge.measure.of(vectorOf(draft, gauge));

export const shownMeasureOf = (draft: RecordDraft, gauge: Gauge): number => round(measureOf(draft, gauge), 3);

/** The changed record, with the repair noted. */
export function repaired(
  before: RecordDraft,
  after: RecordDraft,
  kind: RepairKind,
  note: string,
  gauge: Gauge,
): RecordDraft {
  const repair = { kind, note, before: shownMeasureOf(before, gauge), after: shownMeasureOf(after, gauge) };
  return { ...after, repairs: [...after.repairs, repair] };
}

/** The record with values that stand elsewhere in the listing. */
export function withFactored(draft: RecordDraft, values: Match[], note: string, gauge: Gauge): RecordDraft {
  return repaired(draft, { ...draft, factored: [...draft.factored, ...values] }, "distributed", note, gauge);
}
