import type { SavedPage } from "../../listings/page/saved-page.ts";

export interface LabelledPage {
  name: string;
  /** Pages of one site are left out together. */
  site: string;
  page: SavedPage;
  /** The shipped ontology that fits it, if one does. */
  ontology: string | undefined;
  /** All of its records, where they are labelled. */
  records: Record<string, string[]>[];
}
