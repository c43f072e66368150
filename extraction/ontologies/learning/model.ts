import type { ElementPath } from "../../listings/page/places.ts";
import type { SavedPage } from "../../listings/page/saved-page.ts";
import type { Field } from "../../values/model.ts";
import type { OntologySource, ValueType } from "../model.ts";

export interface ExampleValue {
  /** As printed, or in plain form: "12.50" for "$12.50". A link's is its address. */
  text: string;
  /** The element that a person pointed at. The text may be all of it, or a part. */
  at?: ElementPath;
}

/**
 * By field. A field that is left out says nothing, and an empty list says that the record has no such value. Values
 * that were pointed at need not be sorted into records: each may be an example of its own.
 */
export type ExampleRecord = Record<string, ExampleValue[]>;

export interface ExamplePage {
  page: SavedPage;
  /** Some of its records. */
  records: ExampleRecord[];
  /** Elements that were taken for records, or lie in such, and are none. */
  notRecords?: ElementPath[];
}

export interface OntologyLesson {
  name: string;
  pages: ExamplePage[];
  /** The field that gives each element, as in `{ title: "Name" }`. The others are guessed. */
  dublinCore?: Partial<Record<Field, string>>;
  /** By field. The others are worked out from the examples. */
  types?: Record<string, ValueType>;
  /** Its text is kept, and what the examples teach is added. */
  improving?: OntologySource;
}

/** An example value that the ontology does not give. `page` and `record` are places in the lesson's lists. */
export interface Unplaced {
  page: number;
  record: number;
  field: string;
  text: string;
  /** Not on the page at all, or there but not read by any rule that also reads the other examples. */
  code: "not-on-page" | "not-reproduced";
}

export interface LearnedOntology {
  source: string;
  /** Each field's name in the examples, and in the ontology: "list price" is `ListPrice` there. */
  fields: { given: string; name: string; type: ValueType }[];
  /** How many records it reads on each page. */
  counts: number[];
  unplaced: Unplaced[];
}
