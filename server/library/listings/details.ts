import type { ListingRecord } from "../../../extraction/listings/model.ts";

/** What a listing's source keeps beside its values. */
export interface ListingDetails extends Omit<ListingRecord, "extraction" | "ownText" | "places"> {
  ontology: string;
  /** The listing no longer has it. */
  gone?: true;
}

export const detailsOf = (source: { details: unknown }): ListingDetails => source.details as ListingDetails;
