import type { Line, Page } from "../../layout/model.ts";

export interface LineOnPage {
  line: Line;
  page: Page;
}

/** What is known of a class, beside its examples, when a rule is sought for a field. */
export interface Knowledge {
  /** The fields that have a rule already, and may be referred to. */
  earlier: string[];
  /** Lines that stand on every cover. */
  fixed: string[];
  /** Where the reader is sure that the field begins in uncorrected members. That shows how far it drifts. */
  likelyPlaces: LineOnPage[];
}
