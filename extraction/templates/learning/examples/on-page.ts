import type { Layout } from "../../../layout/model.ts";
import type { Texts } from "../../../values/model.ts";
import { isLocated } from "../search.ts";

/** The fields whose values are printed on a document's pages, so that a rule could be learned from them. */
export function fieldsOnPage({ json, values }: { json: string; values: Texts }): string[] {
  const layout: Layout = JSON.parse(json);
  const lesson = { name: "", layout, values, found: new Map(), ranked: new Map() };
  return Object.keys(values).filter((field) => isLocated(field, lesson));
}
