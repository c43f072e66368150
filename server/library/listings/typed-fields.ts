import { compileOntology } from "../../../extraction/ontologies/language/compile.ts";
import type { Library } from "../core/library.ts";
import { liveOntologies } from "./ontologies.ts";

export interface TypedField {
  name: string;
  isNumber: boolean;
  isSingle: boolean;
  /** Whether its values recur, so that counting them helps. */
  isFacet: boolean;
}

const LONGEST_FACET_VALUE = 80;

/** The fields of each ontology, by its name. */
export async function typedFields(library: Library): Promise<Map<string, TypedField[]>> {
  const entries = (await liveOntologies(library)).map((source): [string, TypedField[]] => {
    const { fields, dublinCore } = compileOntology(source);
    const isCovered = (name: string): boolean =>
      dublinCore.some(
        ({ element, forms }) =>
          ["creator", "date", "publisher", "identifier"].includes(element) && forms.includes(`{${name}}`),
      );
    const described = fields.map(({ name, type, max, maxLength }) => {
      const isNumber = type === "number" || type === "money";
      return {
        name,
        isNumber,
        isSingle: max === 1,
        isFacet: !isCovered(name) && (isNumber || (type === "text" && maxLength <= LONGEST_FACET_VALUE)),
      };
    });
    return [source.name, described];
  });
  return new Map(entries);
}
