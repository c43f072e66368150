import type { Field, Value, Values } from "../values/model.ts";
import { fold } from "../values/text.ts";
import type { Choice } from "./choosing/choose.ts";

/** High enough to be accepted, and below what a person or a catalogue says. */
const BELIEVED = 0.97;
const RULE = "in the book's own description";

/** A file's own catalogue entry, as an EPUB has one, outranks what is read from its pages. That is offered instead. */
export function withStated(choices: Map<Field, Choice>, stated: Values = {}): Map<Field, Choice> {
  const choiceOf = (read: Choice, given: Value[] = []): Choice => {
    if (given.length === 0) return read;
    const isNew = ({ text }: Value): boolean => given.every((value) => fold(value.text) !== fold(text));
    return {
      values: given.map((value) => ({ ...value, origin: { rule: RULE }, confidence: BELIEVED })),
      offered: [],
      alternatives: [...read.values, ...read.alternatives].filter(isNew),
      confidence: BELIEVED,
    };
  };
  return new Map([...choices].map(([field, read]) => [field, choiceOf(read, stated[field])]));
}
