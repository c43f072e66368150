import pMap from "p-map";
import { MAIN_FIELDS } from "../../../../extraction/values/model.ts";
import { MOST_EXAMPLES } from "../../classes/learning/examples.ts";
import type { Library } from "../../core/library.ts";
import { layoutJsonOf } from "../../documents/layouts.ts";
import { mainSourceOf } from "../../files/model.ts";
import { textsOf, touchedFields, valuesOf } from "../../records/model/draft.ts";

const OFFERED_FIELDS = [...MAIN_FIELDS, "publisher"];

type Offer = [recordId: string, { version: number; fields: Record<string, string[]> }];

/**
 * A few of a class's records that came from a catalogue, with those of its values that are printed in their files. They
 * teach only once a person has taken them, since a catalogue may word a title otherwise than its page does.
 */
export async function catalogueExamples(library: Library, classId: string): Promise<Offer[]> {
  const records = await library.db.record.findMany({
    where: {
      classId,
      mergedIntoId: null,
      state: { not: "WITHDRAWN" },
      collection: { deleted: false },
      sources: { some: { kind: "CATALOGUE" } },
    },
    include: { sources: { omit: { extraction: true }, include: { document: true } } },
    orderBy: { id: "asc" },
    take: MOST_EXAMPLES,
  });
  const offers = await pMap(
    records,
    async (record): Promise<Offer> => {
      const values = valuesOf(record);
      const touched = touchedFields(record);
      const isFromCatalogue = (field: string): boolean =>
        record.sources.some(({ id, kind }) => kind === "CATALOGUE" && id === values[field]?.[0]?.origin.sourceId);
      const stated = OFFERED_FIELDS.filter((field) => isFromCatalogue(field) && !touched.includes(field));
      const textsIn = (fields: string[]): Record<string, string[]> =>
        Object.fromEntries(fields.map((field) => [field, textsOf(values, field)]));
      const document = stated.length > 0 && mainSourceOf(record, record.sources)?.document;
      const json = document && (await layoutJsonOf(library, document));
      const found = json ? await library.pool.run("fieldsOnPage", { json, values: textsIn(stated) }) : [];
      return [record.id, { version: record.version, fields: textsIn(found) }];
    },
    { concurrency: library.settings.processes },
  );
  return offers.filter(([, { fields }]) => Object.keys(fields).length > 0);
}
