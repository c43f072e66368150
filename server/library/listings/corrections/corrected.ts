import type { ObjectSet } from "../../../../extraction/ontologies/model.ts";
import { qualifiersOf, requalified } from "../../../../extraction/values/qualifiers.ts";
import { refuse } from "../../core/input.ts";
import { amended, distinct } from "../../records/model/amendments.ts";
import { type Draft, fieldOf, type FieldState, type RecordValue, withField } from "../../records/model/draft.ts";
import { checkedField } from "../../records/model/given.ts";
import { type ElementForms, madeOf, type Shape, twinOf } from "./shape.ts";
import { checkedForm, storedForm } from "./typed-text.ts";

// A listing's record says much twice: in its ontology's fields, and in the Dublin Core that is made of them. The heading,
// citations and exports use the second, so a person's change to either is carried to the other.

const textsIn = (values: RecordValue[] = []): string[] => values.map(({ text }) => text);
const areSame = (one?: RecordValue[], other?: RecordValue[]): boolean =>
  textsIn(one).join("\n") === textsIn(other).join("\n");

/** A record after a person's change, with what they typed checked by its field's type, and with all that follows from it. */
export function corrected(before: Draft, typed: Draft, shape: Shape | undefined): Draft {
  if (!shape) return typed;
  const checked = shape.fields.reduce((draft, field) => inForm(field, before, draft), typed);
  const isChanged = (draft: Draft, name: string): boolean => !areSame(before.values[name], draft.values[name]);
  let result = checked;
  for (const mapping of shape.dublinCore) {
    const twin = twinOf(mapping, shape);
    if (twin && isChanged(checked, mapping.element) && !isChanged(result, twin.name))
      result = toField(twin, mapping, before, result);
  }
  for (const mapping of shape.dublinCore) {
    const old = madeOf(mapping, before.values);
    const made = madeOf(mapping, result.values);
    if (isChanged(checked, mapping.element) || areSame(old, made)) continue;
    const twin = twinOf(mapping, shape);
    result = twin ? toElement(twin, mapping, result) : remade(mapping, { old, made }, result);
  }
  return result;
}

/** What the field held before always passes. */
function inForm(field: ObjectSet, before: Draft, draft: Draft): Draft {
  const held = before.values[field.name] ?? [];
  const state = fieldOf(draft, field.name);
  if (areSame(held, state.values)) return draft;
  const formed = (value: RecordValue): RecordValue =>
    held.some(({ text }) => text === value.text) ? value : { ...value, text: checkedForm(field, value.text) };
  const values = distinct(state.values.map(formed));
  if (values.length > Math.max(field.max, held.length))
    refuse(`“${field.name}” takes at most ${field.max === 1 ? "one value" : `${field.max} values`}.`);
  // The only value stands for the whole field, or a new reading would be set beside it.
  if (field.max === 1 && values.length > 0 && !state.verified)
    return withField(draft, field.name, { values, verified: true, mark: {} });
  const amendments = state.mark?.amendments?.map((one) => ({ ...one, ...(one.value && { value: formed(one.value) }) }));
  return withField(draft, field.name, { ...state, values, ...(amendments && { mark: { amendments } }) });
}

/** One twin as verified as the other. What a bulk change leaves it teaching is still its own. */
function standingOf(from: FieldState, to: FieldState): Omit<FieldState, "values"> {
  if (!from.mark) return { verified: from.verified };
  const verified = from.verified || to.verified;
  const amendments = verified ? undefined : from.mark.amendments;
  const taught = to.mark?.taught;
  return { verified, mark: { ...(amendments && { amendments }), ...(taught && { taught }) } };
}

function toField(field: ObjectSet, { element }: ElementForms, before: Draft, draft: Draft): Draft {
  const from = fieldOf(draft, element);
  // One value of a PDF's byline was changed, and the listing has another byline.
  if (!from.verified && !areSame(before.values[element], before.values[field.name])) return draft;
  const isYear = element === "date" && field.type === "number";
  const formOf = (text: string): string | undefined =>
    field.type === "name" ? text : storedForm(field, isYear ? text.slice(0, 4) : text);
  const values = from.values.flatMap((value) => {
    const text = formOf(value.text);
    return text === undefined ? [] : requalified({ ...value, text }, {});
  });
  // What the field cannot hold is left out. Its old value would be one that the person has just called wrong.
  return withField(draft, field.name, {
    values: values.slice(0, field.max),
    ...standingOf(from, fieldOf(draft, field.name)),
  });
}

function toElement(field: ObjectSet, mapping: ElementForms, draft: Draft): Draft {
  const { element } = mapping;
  const to = fieldOf(draft, element);
  const values = madeOf(mapping, draft.values).map((value) =>
    requalified(value, qualifiersOf(to.values.find(({ text }) => text === value.text) ?? value)),
  );
  checkedField({ name: element, values: values.map(({ text }) => ({ text })) });
  return withField(draft, element, { values, ...standingOf(fieldOf(draft, field.name), to) });
}

/** Of a verified element, only the part that the form had given follows. A title of a person's own wording stays. */
function remade({ element }: ElementForms, { old, made }: Record<"old" | "made", RecordValue[]>, draft: Draft): Draft {
  const state = fieldOf(draft, element);
  const { values: held, mark } = state;
  if (element === "title" && made.length === 0) return draft;
  if (!state.verified)
    return withField(draft, element, { ...state, values: amended(element, made, mark?.amendments ?? [], held) });
  const others = held.filter(({ text }) => !textsIn(old).includes(text));
  const wasFromForm = old.length === 0 ? held.length === 0 : others.length < held.length;
  return wasFromForm ? withField(draft, element, { ...state, values: distinct([...made, ...others]) }) : draft;
}
