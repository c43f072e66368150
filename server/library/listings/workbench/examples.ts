import { groupBy } from "../../../../extraction/lists.ts";
import type { ExampleRecord, ExampleValue } from "../../../../extraction/ontologies/learning/model.ts";
import type { ObjectSet } from "../../../../extraction/ontologies/model.ts";
import { isOntologyField } from "../../../../extraction/values/model.ts";
import { textsOf, valuesOf } from "../../records/draft.ts";
import type { PageReading, PlacedRecord } from "./reading.ts";

const MOST_EXAMPLES = 50;

/** The ontology's fields that a person has verified on this one record. A bulk change teaches nothing. */
function verifiedIn({ source }: PlacedRecord): string[] {
  const marked = Object.keys(source?.record.bulkMarks ?? {});
  return source?.record.verified.filter((field) => isOntologyField(field) && !marked.includes(field)) ?? [];
}

function correctedIn(record: PlacedRecord, fields: string[]): string[] {
  const read = (name: string): string[] => record.values.flatMap(({ field, text }) => (field === name ? text : []));
  return verifiedIn(record).filter(
    (name) =>
      fields.includes(name) && read(name).join("\n") !== textsOf(valuesOf(record.source!.record), name).join("\n"),
  );
}

/** The records in which a person has verified something else than the ontology reads. */
export const correctedRecords = ({ records }: PageReading, fields: string[]): PlacedRecord[] =>
  records.filter((record) => correctedIn(record, fields).length > 0);

/** Each has its other values too, as they are read already, since those say where on the page it is. */
export function examplesFrom(reading: PageReading, defined: ObjectSet[]): ExampleRecord[] {
  const fields = defined.map(({ name }) => name);
  // Those of a saved page are no longer as it has them.
  const links = defined.filter(({ type }) => type === "link").map(({ name }) => name);
  return correctedRecords(reading, fields)
    .slice(0, MOST_EXAMPLES)
    .map((record) => {
      const read = groupBy(record.values, ({ field }) => field);
      const exampleOf = (field: string, text: string): ExampleValue => ({
        text,
        at: read.get(field)?.find((value) => value.text === text)?.place?.path,
      });
      const example: ExampleRecord = {};
      for (const [field, values] of read)
        if (values.every(({ place }) => place) && !links.includes(field))
          example[field] = values.map(({ text }) => exampleOf(field, text));
      for (const field of correctedIn(record, fields))
        example[field] = textsOf(valuesOf(record.source!.record), field).map((text) => exampleOf(field, text));
      return example;
    });
}
