import { pick, uniq } from "es-toolkit";
import type { Doubt, StoredDoubt } from "../../../../extraction/values/doubts/doubts.ts";
import type { Extraction, Origin, Value } from "../../../../extraction/values/model.ts";
import { isQualified, type Qualifiers, qualifiersOf } from "../../../../extraction/values/qualifiers.ts";
import type { Record as RecordRow } from "../../../generated/prisma/client.ts";
import { type Arrangement, arrangementOf } from "../../files/model.ts";

/** A value in a record. It came from one of the record's sources, or from a person. */
export interface RecordValue extends Value {
  origin: Origin & { sourceId?: string; person?: string };
}

export type RecordValues = Partial<Record<string, RecordValue[]>>;

/** What a person did to one value of a field: replaced it, removed it (no `value`), or added it (no `read`). */
export interface Amendment {
  read?: string;
  value?: RecordValue;
}

/** What a bulk change leaves on a field. It goes when a person types or confirms that field on the one record. */
export interface BulkMark {
  /** Of a field that is not verified whole. They are made again to each new reading. */
  amendments?: Amendment[];
  /** What the field taught its class before, and still does, with the turn of that decision. */
  taught?: { texts: string[]; qualifiers?: Qualifiers[]; turn: number };
}

export type BulkMarks = Partial<Record<string, BulkMark>>;

/** By field: the value that a person said every member of a class has. */
export type Constants = Partial<Record<string, string>>;

export const constantsOf = ({ constants }: { constants: unknown }): Constants => constants as Constants;

/** The parts of a record, other than its fields, that history keeps and undo restores. */
export const SETTINGS = [
  "collectionId",
  "state",
  "held",
  "restriction",
  "filesPublic",
  "closedSources",
  "mergedIntoId",
] as const;

/** By field or setting: the turn of the last decision on it. */
export type Turns = Partial<Record<string, number>>;

/** All of a record that a change can set. */
export interface Draft extends Pick<RecordRow, (typeof SETTINGS)[number] | "verified" | "confidence"> {
  values: RecordValues;
  doubts: StoredDoubt[];
  turns: Turns;
  bulkMarks: BulkMarks;
  files: Arrangement;
}

/** The first release's column holds only sentences, so codes have one of their own. */
export interface DoubtColumns {
  doubts: string[];
  codedDoubts: unknown;
}

/** A draft as the columns of its row have it. */
export type StoredDraft = Omit<Draft, "values" | "doubts" | "turns" | "bulkMarks" | "files"> &
  DoubtColumns & { values: unknown; turns: unknown; bulkMarks: unknown; files: unknown };

export function doubtsOf({ doubts, codedDoubts }: DoubtColumns): StoredDoubt[] {
  return [...(codedDoubts as Doubt[]), ...doubts];
}

export function doubtColumnsOf(doubts: StoredDoubt[]): DoubtColumns {
  return {
    doubts: doubts.filter((doubt) => typeof doubt === "string"),
    codedDoubts: doubts.filter((doubt) => typeof doubt !== "string"),
  };
}

export function valuesOf(record: { values: unknown }): RecordValues {
  return record.values as RecordValues;
}

export function extractionOf(source: { extraction: unknown }): Extraction {
  return source.extraction as Extraction;
}

export function draftOf(record: StoredDraft): Draft {
  return {
    ...pick(record, [...SETTINGS, "verified", "confidence"]),
    files: arrangementOf(record),
    turns: record.turns as Turns,
    bulkMarks: record.bulkMarks as BulkMarks,
    doubts: doubtsOf(record),
    values: valuesOf(record),
  };
}

export function textsOf(values: RecordValues, field: string): string[] {
  return values[field]?.map((value) => value.text) ?? [];
}

/** Each field that has values, in house form and nothing else. */
export function allTexts(values: RecordValues): Record<string, string[]> {
  const fields = Object.keys(values).filter((field) => values[field]?.length);
  return Object.fromEntries(fields.toSorted().map((field) => [field, textsOf(values, field)]));
}

/** What a record says, without where it came from. */
export interface Statement {
  /** By field, in house form. */
  values: Record<string, string[]>;
  /** Those of each value, for the fields in which any value has some. */
  qualifiers?: Record<string, Qualifiers[]>;
}

export function statementOf(values: RecordValues): Statement {
  const texts = allTexts(values);
  const qualified = Object.keys(texts).flatMap((field): [string, Qualifiers[]][] => {
    const own = values[field];
    return own?.some(isQualified) ? [[field, own.map(qualifiersOf)]] : [];
  });
  return qualified.length === 0 ? { values: texts } : { values: texts, qualifiers: Object.fromEntries(qualified) };
}

export interface FieldState {
  values: RecordValue[];
  /** Whole: these values, and no others. */
  verified: boolean;
  mark?: BulkMark;
}

/** The fields in which a person has verified anything, be it only one value or its removal. */
export function touchedFields({ verified, bulkMarks }: Pick<StoredDraft, "verified" | "bulkMarks">): string[] {
  return uniq([...verified, ...Object.keys(bulkMarks as BulkMarks)]);
}

/** What a field teaches its record's class, if anything. */
export function taughtBy({ values, verified, mark }: FieldState): string[] | undefined {
  if (mark) return mark.taught?.texts;
  return verified ? values.map(({ text }) => text) : undefined;
}

/** The role and the scheme of each value that a field teaches, if any has one. A template learns no other qualifier. */
export function qualifiersTaughtBy({ values, verified, mark }: FieldState): Qualifiers[] | undefined {
  if (mark) return mark.taught?.qualifiers;
  const qualifiers = values.map(({ role, scheme }) => qualifiersOf({ role, scheme }));
  return verified && qualifiers.some(isQualified) ? qualifiers : undefined;
}

export function fieldOf(draft: Draft, field: string): FieldState {
  const mark = draft.bulkMarks[field];
  return { values: draft.values[field] ?? [], verified: draft.verified.includes(field), ...(mark && { mark }) };
}

export function withField(draft: Draft, field: string, { values, verified, mark }: FieldState): Draft {
  const { [field]: _unmarked, ...otherMarks } = draft.bulkMarks;
  const { [field]: _replaced, ...others } = draft.values;
  const stillVerified = draft.verified.filter((name) => name !== field);
  return {
    ...draft,
    values: values.length > 0 ? { ...others, [field]: values } : others,
    verified: verified ? [...stillVerified, field].toSorted() : stillVerified,
    bulkMarks: mark ? { ...otherMarks, [field]: mark } : otherMarks,
  };
}
