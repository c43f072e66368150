import { textOf } from "../../layout/text.ts";
import { houseForm } from "../../values/house-form.ts";
import type { Field, Texts } from "../../values/model.ts";
import { fold } from "../../values/text.ts";
import type { Example } from "./examples/example.ts";

/** Fields that a whole class may have in common, printed or not. */
export const MAY_BE_CONSTANT: Field[] = [
  "publisher",
  "type",
  "language",
  "rights",
  "source",
  "coverage",
  "series",
  "institution",
];
export const NOT_PRINTED = new Set<Field>(["type", "language"]);

/** What a file of examples says of its whole class, by giving every example a value that not all of them print. */
export function constantsAmong(examples: Example[]): Texts {
  const shared = MAY_BE_CONSTANT.flatMap((field) => {
    const given = examples.flatMap(({ values }) => (values[field]?.length ? [values[field]] : []));
    const texts = given.map(([only, ...more]) =>
      only !== undefined && more.length === 0 ? (houseForm(field, only) ?? "") : "",
    );
    const [first] = texts;
    if (!first || texts.some((text) => fold(text) !== fold(first))) return [];
    const isPrinted = ({ layout }: Example): boolean =>
      layout.pages.some((page) => fold(textOf(page)).includes(fold(first)));
    if (!NOT_PRINTED.has(field) && examples.every(isPrinted)) return [];
    // One thesis of a university makes no rule for all that a microfilm house has carded.
    return texts.length > 1 || NOT_PRINTED.has(field) ? [[field, [first]]] : [];
  });
  return Object.fromEntries(shared);
}
