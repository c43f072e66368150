import { uniq } from "es-toolkit";
import { groupBy } from "../../../../extraction/lists.ts";
import { compileOntology } from "../../../../extraction/ontologies/language/compile.ts";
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
  const shapes = new Map<string, Shape>();
  for (const name of names) {
    const saved = await db.ontologyVersion.findFirst({
      where: { name },
      select: { name: true, source: true },
      orderBy: { version: "desc" },
    });
    const source = saved ?? shippedOntologies().find((one) => one.name === name);
    if (!source) continue;
    const { fields, dublinCore } = compileOntology(source);
    shapes.set(name, { dublinCore, fields: fields.filter((field) => !own.some((one) => one.name === field.name)) });
  }
  return shapes;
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
