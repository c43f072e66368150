import { LIBRARY_DOUBTS } from "./doubts-of-library.ts";
import { READER_DOUBTS } from "./doubts-of-reader.ts";

const WORDING = { ...READER_DOUBTS, ...LIBRARY_DOUBTS };

export type DoubtCode = keyof typeof WORDING;

/** What a person should check. It is stored as a code, so that it can be worded anew. */
export interface Doubt {
  code: DoubtCode;
  /** The field that it is about, where it stands among the doubts of a whole record. */
  about?: string;
  /** These fill the gaps of the same names in its wording. */
  field?: string;
  text?: string;
  other?: string;
  page?: number;
}

/** The first release stored sentences. */
export type StoredDoubt = Doubt | string;

export function wordDoubt(doubt: StoredDoubt): string {
  if (typeof doubt === "string") return doubt;
  const sentence = WORDING[doubt.code].replace(
    /\{(field|text|other|page)\}/g,
    (_, gap: "field" | "text" | "other" | "page") => String(doubt[gap] ?? ""),
  );
  return doubt.about ? `The ${doubt.about}: ${sentence}` : sentence;
}

/** Whether a record's doubt says only what a value's doubt says, apart from naming the field. */
export function repeats(ofRecord: StoredDoubt, ofValue: StoredDoubt): boolean {
  // The first release's sentences have no code to compare.
  if (typeof ofRecord === "string" || typeof ofValue === "string")
    return wordDoubt(ofRecord).endsWith(wordDoubt(ofValue));
  return (["code", "field", "text", "other", "page"] as const).every((key) => ofRecord[key] === ofValue[key]);
}
