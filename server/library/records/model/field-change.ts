import type { Qualifiers } from "../../../../extraction/values/qualifiers.ts";
import { type Draft, textsOf } from "./draft.ts";

/** As people are shown it, in history and in previews. */
export interface FieldChange {
  field: string;
  before: string[];
  after: string[];
  /** Those of each value, where history has them. */
  qualifiers?: { before: Qualifiers[]; after: Qualifiers[] };
}

export const areSameTexts = (one: string[], other: string[]): boolean => one.join("\n") === other.join("\n");

export function fieldChange(before: Draft, after: Draft, field: string): FieldChange | undefined {
  const change = { field, before: textsOf(before.values, field), after: textsOf(after.values, field) };
  return areSameTexts(change.before, change.after) ? undefined : change;
}
