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
export interface Part extends Span {
  evidence: Evidence;
}

/** A record on its way through the repairs. */
export interface RecordDraft {
  /** Its own text in the listing. */
  span: Span;
  /** Values that stand elsewhere in the listing, and hold for this record too. */
  factored: Match[];
  offPage: Part[];
  repairs: Repair[];
}

/** A draft with the values of its fields. */
export interface Assigned {
  draft: RecordDraft;
  values: Match[];
}

export interface Setting {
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
export function vectorOf({ span, factored, offPage }: RecordDraft, { evidence }: Setting): number[] {
  const vector = evidence.vector(span);
  for (const { field } of factored) vector[field.index] ||= 1;
  for (const part of offPage)
    for (const [at, count] of part.evidence.vector(part).entries()) vector[at] ||= Math.min(count, 1);
  return vector;
}

export const measureOf = (draft: RecordDraft, setting: Setting): number => setting.measure.of(vectorOf(draft, setting));

export const shownMeasureOf = (draft: RecordDraft, setting: Setting): number => round(measureOf(draft, setting), 3);

/** The changed record, with the repair noted. */
export function repaired(
  before: RecordDraft,
  after: RecordDraft,
  kind: RepairKind,
  note: string,
  setting: Setting,
): RecordDraft {
  const repair = { kind, note, before: shownMeasureOf(before, setting), after: shownMeasureOf(after, setting) };
  return { ...after, repairs: [...after.repairs, repair] };
}

/** The record with values that stand elsewhere in the listing. */
export function withFactored(draft: RecordDraft, values: Match[], note: string, setting: Setting): RecordDraft {
  return repaired(draft, { ...draft, factored: [...draft.factored, ...values] }, "distributed", note, setting);
}
