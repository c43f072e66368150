import type { ValueType } from "../../../../extraction/ontologies/model.ts";

export interface PointedField {
  name: string;
  type?: ValueType;
  /** The built-in field that it gives, such as `title`. */
  element?: string;
  values: { text: string; at: string; before?: number }[];
}

/** What a person has pointed at on a page. */
export interface PointedExamples {
  fields: PointedField[];
  notRecords: string[];
  /** The listing's own ontology is to read these too, and the corrections of its records. Otherwise a new one is written. */
  improves: boolean;
}

/** What a version of an ontology keeps, so that its teaching can be taken up again. */
export interface KeptExamples {
  documentId: string;
  lesson: PointedExamples;
}
