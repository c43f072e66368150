import { uniq } from "es-toolkit";
import type { ExampleRecord, ExampleValue } from "../../../../extraction/ontologies/learning/model.ts";
import type { ObjectSet } from "../../../../extraction/ontologies/model.ts";
import { isOntologyField } from "../../../../extraction/values/model.ts";
import { textsOf, valuesOf } from "../../records/model/draft.ts";
import type { PageReading, PlacedRecord } from "./reading.ts";

const MOST_EXAMPLES = 50;

/** The ontology's fields that a person has verified on this one record. A bulk change teaches nothing. */
function verifiedIn({ source }: PlacedRecord): string[] {
  const marked = Object.keys(source?.record.bulkMarks ?? {});
  return source?.record.verified.filter((field) => isOntologyField(field) && !marked.includes(field)) ?? [];
}

/** None if the library lacks the record. */
const storedTexts = ({ source }: PlacedRecord, name: string): string[] =>
  source ? textsOf(valuesOf(source.record), name) : [];

function correctedIn(record: PlacedRecord, fields: string[]): string[] {
  const read = (name: string): string[] => record.values.flatMap(({ field, text }) => (field === name ? text : []));
  return verifiedIn(record).filter(
    (name) => fields.includes(name) && read(name).join("\n") !== storedTexts(record, name).join("\n"),
  );
}

/** The records in which a person has verified something else than the ontology reads. */
export const correctedRecords = ({ records }: PageReading, fields: string[]): PlacedRecord[] =>
  records.filter((record) => correctedIn(record, fields).length > 0);

const isWithin = (path: string, { places }: PlacedRecord): boolean =>
  places.some((own) => `${path}/`.startsWith(`${own.path}/`));

/** Not those that a heading or another record has lent it. */
function ownValues(record: PlacedRecord, name: string): ExampleValue[] {
  return record.values.flatMap(({ field, printed, place }) =>
    field === name && place && isWithin(place.path, record) ? { text: printed, at: place.path } : [],
  );
}

function spreadOver<Item>(items: Item[]): Item[] {
  const step = Math.max(1, items.length / MOST_EXAMPLES);
  return items.filter((_, at) => Math.floor(at / step) !== Math.floor((at - 1) / step));
}

/** What people have said of a page, for an ontology that reads it already. */
export interface Improvement {
  /** The fields that were corrected or pointed at. */
  taught: string[];
  /** Each list of examples holds the learner to more or fewer of the other fields. */
  attempts: ExampleRecord[][];
  corrections: string[];
}

/**
 * The corrected records, and others as they are read already. One example alone would let the learner find that record
 * and lose the rest. `pointed` has the paths that a person has pointed at, by field.
 */
export function improvementOf(reading: PageReading, defined: ObjectSet[], pointed: Map<string, string[]>): Improvement {
  const { records } = reading;
  const names = defined.map(({ name }) => name);
  const isTaught = (record: PlacedRecord, name: string): boolean =>
    correctedIn(record, [name]).length > 0 || (pointed.get(name) ?? []).some((path) => isWithin(path, record));
  const taught = names.filter((name) => records.some((record) => isTaught(record, name)));
  // A link has no printed form to be found by.
  const printed = defined.filter(({ type }) => type !== "link").map(({ name }) => name);
  // Where a value was only missed, those that were found are taken to be right. Where one was wrong, so may they be.
  const missed = taught.filter(
    (name) =>
      printed.includes(name) &&
      records.every((record) => !isTaught(record, name) || ownValues(record, name).length === 0),
  );
  const varietyOf = (name: string): number =>
    new Set(records.flatMap((record) => ownValues(record, name)[0]?.text ?? [])).size;
  const anchors = printed.filter((name) => !taught.includes(name)).toSorted((a, b) => varietyOf(b) - varietyOf(a));

  const corrected = correctedRecords(reading, names).slice(0, MOST_EXAMPLES);
  const correctionsOf = (record: PlacedRecord): [string, ExampleValue[]][] =>
    correctedIn(record, names).map((name) => [name, storedTexts(record, name).map((text) => ({ text }))]);
  // Where a value was only cut short, those that fill their element cannot have been.
  const isLengthened = (record: PlacedRecord, name: string): boolean =>
    ownValues(record, name).some(({ text }) => storedTexts(record, name).join().includes(text));
  const cutShort = taught.filter(
    (name) =>
      !missed.includes(name) && corrected.some((record) => isTaught(record, name) && isLengthened(record, name)),
  );
  const isWhole = (record: PlacedRecord, name: string): boolean =>
    !isTaught(record, name) && record.values.every(({ field, place }) => field !== name || !place?.part);
  const holding = (fields: string[]): ExampleRecord[] =>
    uniq([...corrected, ...spreadOver(records)]).map((record) => {
      const whole = cutShort.filter((name) => printed.includes(name) && isWhole(record, name));
      const held = [...fields, ...whole].map((name) => [name, ownValues(record, name)] as const);
      return Object.fromEntries([...held.filter(([, values]) => values.length > 0), ...correctionsOf(record)]);
    });
  // A field that is held gets rules for the site too, which may read it worse than the ontology's general ones.
  const counts = new Set([1, 2, anchors.length].map((count) => Math.min(count, anchors.length)));
  return {
    taught,
    attempts: [...counts].map((count) => holding([...anchors.slice(0, count), ...missed])),
    corrections: corrected.flatMap(correctionsOf).flatMap(([, values]) => values.map(({ text }) => text)),
  };
}
