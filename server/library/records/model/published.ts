import type { Closure } from "../../files/model.ts";
import type { Statement } from "./draft.ts";

/** What the outside sees of a record. Every exchange format is written from this and nothing else. */
export interface PublishedRecord extends Statement {
  /** Those that anyone may have, the main one first. Each has the id of its document. */
  files: { id: string; mediaType: string | null; label?: string }[];
  /** Why its main file is not among them, if it has one. */
  closed?: Closure;
  /** Those of its fields that an admin has mapped to an element of Dublin Core. */
  mapped?: { name: string; element: string }[];
}
