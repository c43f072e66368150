import type { Layout } from "../layout/model.ts";
import type { Field, Texts } from "../values/model.ts";

/** The digests of a field's candidates that were found right and wrong. */
export interface Verdicts {
  right: string[];
  wrong: string[];
}

/** A document to learn from. */
export interface Labelled {
  /** The start of its file's SHA-256. */
  id: string;
  /** As its labels name it. */
  file: string;
  folder: string;
  /** Documents of one source, or of sources with one repository, are never parted between folds. */
  source: string;
  /** Documents with one layout, which could be taught as a class. */
  series?: string;
  layout: Layout;
  /** A field that is left out is unknown. An empty one is not printed. */
  values: Texts;
  /** For fields that `values` leaves out. */
  verdicts: Partial<Record<Field, Verdicts>>;
  isMadeUp?: boolean;
}
