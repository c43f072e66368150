import type { Repair } from "../../../../extraction/listings/draft.ts";
import type { Discarded, ListingRecord } from "../../../../extraction/listings/model.ts";
import type { MarkupPlace } from "../../../../extraction/listings/page/places.ts";
import type { OntologySource } from "../../../../extraction/ontologies/model.ts";
import { isOntologyField } from "../../../../extraction/values/model.ts";
import type { Caller } from "../../core/caller.ts";
import { extractionOf, textsOf } from "../../records/model/draft.ts";
import type { FieldChange } from "../../records/model/field-change.ts";
import { detailsOf } from "../details.ts";
import { pairRecords } from "../matching.ts";
import { everyOntology } from "../ontologies.ts";
import { withWebLinks } from "../saved-links.ts";
import { loadPage } from "../stored-pages.ts";
import type { ListedSource, ListingPage } from "./pages.ts";

export interface PlacedValue {
  field: string;
  text: string;
  printed: string;
  /** None if it came from another page. */
  place: MarkupPlace | null;
}

export interface PlacedRecord {
  title: string;
  places: MarkupPlace[];
  values: PlacedValue[];
  repairs: Repair[];
  /** The library's own, if it has this record. */
  source: ListedSource | undefined;
  /** What this reading would change in it. No verified field is among them. */
  changes: FieldChange[];
}

/** A page as an ontology reads it, beside what the library has of it. */
export interface PageReading {
  records: PlacedRecord[];
  discarded: Discarded[];
  /** The library's records that this reading lacks. */
  missed: ListedSource[];
}

function changesIn({ extraction, places }: ListingRecord, source: ListedSource): FieldChange[] {
  const stored = extractionOf(source).values;
  // No link is followed here, so what another page gave is not missed.
  const isFromElsewhere = (field: string): boolean =>
    !places?.values[field] && detailsOf(source).repairs.some(({ kind }) => kind === "pulled in");
  return Object.keys({ ...stored, ...extraction.values })
    .filter((field) => isOntologyField(field) && !source.record.verified.includes(field) && !isFromElsewhere(field))
    .map((field) => ({ field, before: textsOf(stored, field), after: textsOf(extraction.values, field) }))
    .filter(({ before, after }) => before.join("\n") !== after.join("\n"));
}

function placed(record: ListingRecord, source: ListedSource | undefined): PlacedRecord {
  const { extraction, places, repairs } = record;
  const pulledIn = source ? detailsOf(source).repairs.filter(({ kind }) => kind === "pulled in") : [];
  const values = Object.entries(extraction.values).flatMap(([field, all = []]) =>
    isOntologyField(field)
      ? all.map(({ text, printed }, at) => ({ field, text, printed, place: places?.values[field]?.[at] ?? null }))
      : [],
  );
  return {
    title: extraction.values.title?.[0]?.text ?? "",
    places: places?.own ?? [],
    values,
    repairs: [...repairs, ...pulledIn],
    source,
    changes: source ? changesIn(record, source) : [],
  };
}

/** Nothing is stored, and no link is followed. */
export async function readingOf(
  { library }: Caller,
  shown: ListingPage,
  ontology: OntologySource,
): Promise<PageReading> {
  const page = await loadPage(library, shown.url, shown.document);
  const read = await library.pool.run("readListing", { page, ontologies: [ontology], chosen: true, withPlaces: true });
  const { records, discarded } = await withWebLinks(library, page, read);
  const { pairs, gone } = pairRecords(
    records,
    shown.sources.map((source) => ({ ...detailsOf(source), source })),
  );
  return {
    records: pairs.map(({ record, known }) => placed(record, known?.source)),
    discarded,
    missed: gone.filter((known) => !known.gone).map(({ source }) => source),
  };
}

/** With its listing's ontology as that is now, even if it has been deleted. */
export async function presentReading(caller: Caller, shown: ListingPage): Promise<PageReading | null> {
  const ontology = (await everyOntology(caller.library)).find(({ name }) => name === shown.listing?.ontology);
  if (!ontology) return null;
  const { name, source, decisions } = ontology;
  return readingOf(caller, shown, { name, source, decisions });
}
