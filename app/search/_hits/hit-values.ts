import type { Fields } from "@/_lib/definitions";
import { isTypedField, textsOf } from "@/_lib/fields";
import type { Hit, HitRecord } from "../load";

/** These say nothing that the title and its link do not. */
const UNSHOWN = ["Title", "PDF", "DOI"];

export const typedFieldsOf = ({ fields }: HitRecord): string[] =>
  fields
    .filter(({ name, values }) => values.length > 0 && isTypedField(name) && !UNSHOWN.includes(name))
    .map(({ name }) => name);

export const listed = (record: HitRecord, name: string): string => textsOf(record, name).join("; ");

/** Such as "Make: Honda · Price: 4500". */
export const detailsOf = (record: HitRecord, names: string[], fields: Fields): string =>
  names.map((name) => `${fields.of(name).label}: ${listed(record, name)}`).join(" · ");

export function linkTo({ record, terms }: Hit): string {
  const parameters = new URLSearchParams(terms.map((term) => ["mark", term]));
  return `/records/${record.id}${parameters.size > 0 ? `?${parameters}` : ""}`;
}
