import { type Draft, type RecordValue, type RecordValues, textsOf, touchedFields } from "../../records/model/draft.ts";
import { madeOf, partsOf, type Shape, twinOf } from "./shape.ts";
import { storedForm } from "./typed-text.ts";

/** Some fields with the elements that are made of them. The elements come last, so that they are resolved last. */
export function withDerivedElements(fields: string[], shape: Shape | undefined): string[] {
  if (!shape) return fields;
  const derived = shape.dublinCore
    .filter((mapping) => fields.includes(mapping.element) || partsOf(mapping).some((name) => fields.includes(name)))
    .map(({ element }): string => element);
  return [...fields.filter((name) => !derived.includes(name)), ...derived];
}

/** An element as a person's corrections of its parts make it, if that differs from what the listing itself gives. */
export function fromCorrections(
  draft: Draft,
  element: string,
  { shape, listed }: { shape: Shape; listed: RecordValues },
): RecordValue[] | undefined {
  const mapping = shape.dublinCore.find((one) => one.element === element);
  if (!mapping || !partsOf(mapping).some((name) => touchedFields(draft).includes(name))) return undefined;
  // It has the same amendments as its twin.
  if (draft.bulkMarks[element] && twinOf(mapping, shape)) return undefined;
  // Earlier releases took any text for any field.
  const parts = shape.fields.filter(({ name }) => partsOf(mapping).includes(name) && draft.verified.includes(name));
  if (parts.some((field) => textsOf(draft.values, field.name).some((text) => !storedForm(field, text))))
    return undefined;
  const made = madeOf(mapping, draft.values);
  const isAsListed = made.map(({ text }) => text).join("\n") === textsOf(listed, element).join("\n");
  return isAsListed || (element === "title" && made.length === 0) ? undefined : made;
}
