import { uniq } from "es-toolkit";
import { groupBy } from "../../../../extraction/lists.ts";
import { compileOntology } from "../../../../extraction/ontologies/language/compile.ts";
import type { OntologySource } from "../../../../extraction/ontologies/model.ts";
import { shippedOntologies } from "../../../../extraction/ontologies/shipped.ts";
import type { Database } from "../../core/library.ts";
import type { OwnField } from "../../fields/own-fields.ts";
import { type Shape, shapeOf } from "./shape.ts";

/** By name, with the deleted ones, whose records remain. A field that an admin has defined is left to that definition. */
export async function shapesNamed(
  db: Database,
  names: string[],
  own: readonly OwnField[],
): Promise<Map<string, Shape>> {
  if (names.length === 0) return new Map();
  const saved: OntologySource[] = [];
  for (const name of names) {
    const select = { name: true, source: true };
    saved.push(
      ...(await db.ontologyVersion.findMany({ where: { name }, select, orderBy: { version: "desc" }, take: 1 })),
    );
  }
  const shipped = shippedOntologies().filter(({ name }) => names.includes(name));
  const latest = new Map([...shipped, ...saved].map((one) => [one.name, one]));
  return new Map(
    [...latest].map(([name, source]) => {
      const { fields, dublinCore } = compileOntology(source);
      return [name, { dublinCore, fields: fields.filter((field) => !own.some((one) => one.name === field.name)) }];
    }),
  );
}

/** By id, for those records that a listing gives values. */
export async function shapesOfRecords(
  db: Database,
  ids: readonly string[],
  own: readonly OwnField[],
): Promise<Map<string, Shape | undefined>> {
  const sources = await db.$queryRaw<{ recordId: string; ontology: string }[]>`
    SELECT "recordId", details ->> 'ontology' AS ontology FROM "Source"
    WHERE "recordId" = ANY(${ids}) AND kind = 'LISTING' AND details ? 'ontology' ORDER BY id`;
  const shapes = await shapesNamed(db, uniq(sources.map(({ ontology }) => ontology)), own);
  return new Map(
    [...groupBy(sources, ({ recordId }) => recordId)].map(([id, listed]) => [
      id,
      shapeOf(listed.map(({ ontology }) => ({ shape: shapes.get(ontology) }))),
    ]),
  );
}
