import { uniqBy } from "es-toolkit";
import type { ObjectSet, Ontology } from "../../../../extraction/ontologies/model.ts";
import { SINGLE_FIELDS, statedValue } from "../../../../extraction/values/model.ts";
import type { RecordValue, RecordValues } from "../../records/model/draft.ts";

/** What an ontology says of a record: its fields, and the Dublin Core that is made of them. */
export type Shape = Pick<Ontology, "fields" | "dublinCore">;
export type ElementForms = Shape["dublinCore"][number];

/** A person adds subjects or identifiers of their own, so those are more than the field that gives them. */
const SAID_ONCE = ["title", "creator", "date", "publisher", "source"];

const PLACEHOLDER = /\{(.*?)\}/g;
const fieldsIn = (form: string): string[] =>
  (form.match(PLACEHOLDER) ?? []).map((placeholder) => placeholder.slice(1, -1));
const soleFieldOf = (form: string): string | undefined => /^\{([^{}]*)\}$/.exec(form)?.[1];

/** The ontology's fields of which an element is made. */
export const partsOf = ({ forms }: ElementForms): string[] => forms.flatMap(fieldsIn);

/** A merged record may have several listings. The first that has a field or an element says what it is. */
export function shapeOf(sources: readonly { shape?: Shape }[]): Shape | undefined {
  const shapes = sources.flatMap(({ shape }) => shape ?? []);
  if (shapes.length < 2) return shapes[0];
  const fields = shapes.flatMap((shape) => shape.fields);
  const mappings = shapes.flatMap((shape) => shape.dublinCore);
  return { fields: uniqBy(fields, ({ name }) => name), dublinCore: uniqBy(mappings, ({ element }) => element) };
}

/** The field that is the element under another name, as Author is the creator. */
export function twinOf({ element, forms }: ElementForms, { fields }: Shape): ObjectSet | undefined {
  const [form, otherForm] = forms;
  const field =
    form !== undefined && otherForm === undefined ? fields.find(({ name }) => name === soleFieldOf(form)) : undefined;
  if (!field || (SINGLE_FIELDS.has(element) && field.max > 1)) return undefined;
  return SAID_ONCE.includes(element) || field.name.toLowerCase() === element.toLowerCase() ? field : undefined;
}

/** An element's values by the first form whose fields all have some. A saved page's own paths are no part of any. */
export function madeOf({ element, forms }: ElementForms, values: RecordValues): RecordValue[] {
  const usable = (name: string): RecordValue[] => values[name]?.filter(({ origin }) => !origin.isLocalLink) ?? [];
  const form = forms.find((one) => fieldsIn(one).every((name) => usable(name).length > 0));
  if (form === undefined) return [];
  const sole = soleFieldOf(form);
  if (sole) return usable(sole).slice(0, SINGLE_FIELDS.has(element) ? 1 : undefined);
  const text = form.replace(PLACEHOLDER, (_, name: string) => usable(name)[0]!.text);
  return [statedValue(text, `the ontology's form "${form}"`)];
}
