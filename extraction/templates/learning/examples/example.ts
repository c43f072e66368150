import type { Layout } from "../../../layout/model.ts";
import { memoised } from "../../../remembered.ts";
import { houseForm } from "../../../values/house-form.ts";
import { COUNT_FIELDS, NAME_FIELDS, type Texts } from "../../../values/model.ts";
import { isAlikeName, parseName } from "../../../values/names/names.ts";
import type { Qualifiers } from "../../../values/qualifiers.ts";
import { digitsOf, fold, foldWords, similarity } from "../../../values/text.ts";

/** A document with some of its right values, in house form or as printed. */
export interface Example {
  /** What messages call it. */
  name: string;
  layout: Layout;
  values: Texts;
  /** By field: those of each value, in the same order. */
  qualifiers?: Partial<Record<string, Qualifiers[]>>;
}

/** Texts this similar differ only by slips of OCR or of typing. A long one has room for more. */
const SAME = { short: 0.9, abstract: 0.85 };

const nameIn = memoised(parseName);

/** Whether a value that was read is the one that a person gave. */
export function isSameValue(field: string, read: string, given: string): boolean {
  if (field === "date") return read.startsWith(houseForm(field, given) ?? given);
  if (field === "identifier") return digitsOf(given) ? digitsOf(read) === digitsOf(given) : fold(read) === fold(given);
  // One figure or letter makes another volume, or another licence.
  if (COUNT_FIELDS.has(field) || field === "licence")
    return foldWords(read) === foldWords(houseForm(field, given) ?? given);
  if (!NAME_FIELDS.has(field)) return similarity(read, given) >= (field === "abstract" ? SAME.abstract : SAME.short);
  const left = nameIn(read);
  const right = nameIn(given);
  return left !== undefined && right !== undefined && isAlikeName(left, right);
}

/** Whether a field was read as a person gave it. Of identifiers, only the main one counts. */
export function isReproduced(field: string, read: string[], given: string[]): boolean {
  if (field === "identifier" && read[0] && given[0]) return isSameValue(field, read[0], given[0]);
  return read.length === given.length && given.every((one) => read.some((other) => isSameValue(field, other, one)));
}
