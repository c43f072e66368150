import { posix } from "node:path";
import { type Package, partAt } from "../package.ts";
import { attributeOf, elementsOf, type XmlElement } from "../xml.ts";

/** What one part of an Office Open XML file points to. */
export interface Relations {
  /** By the last word of the relation's type: "header", "slideLayout". */
  ofType(...types: string[]): string[];
  /** By an element's `r:id`. */
  namedBy(element: XmlElement): string | undefined;
}

/** Those of the package itself are found under the empty name. */
export async function relationsOf(parts: Package, name: string): Promise<Relations> {
  const listed = await parts.xml(posix.join(posix.dirname(name), "_rels", `${posix.basename(name)}.rels`));
  const relations = elementsOf(listed).map((relation) => ({
    id: attributeOf(relation, "Id"),
    type: posix.basename(attributeOf(relation, "Type") ?? ""),
    part: partAt(name, attributeOf(relation, "Target") ?? ""),
  }));
  return {
    ofType: (...types) => relations.filter(({ type }) => types.includes(type)).map(({ part }) => part),
    namedBy({ attributes }) {
      const [, wanted] = Object.entries(attributes).find(([key]) => key.endsWith(":id")) ?? [];
      return relations.find(({ id }) => id === wanted)?.part;
    },
  };
}
