import { InputError } from "../input-error.ts";
import { round } from "../numbers.ts";
import type { Omission } from "../omission.ts";
import { cosine, ontologyVector, recordEstimate } from "../ontologies/measure.ts";
import { bestReading } from "./choose.ts";
import { nameParter } from "./fields/family-names.ts";
import { chanceBy, listingModels } from "./fit/models.ts";
import { recordFindings } from "./fit/record-fit.ts";
import { unreadLink } from "./follow.ts";
import type { Listing, ListingRequest } from "./model.ts";
import { type Page, readPage } from "./page/page.ts";
import { placesOf } from "./page/places.ts";
import type { SavedPage } from "./page/saved-page.ts";
import { unarchived } from "./page/web-archive.ts";
import { placesOfRecord, recordOf } from "./record.ts";

/** A page with less text than this, and scripts, was meant to be filled in by them. */
const LEAST_TEXT = 300;
const TIME_LIMIT = { leastMs: 5000, msPerKilobyte: 20 };

/** The same as `readListing`, for a page in any form that a browser saves. */
export async function readSavedListing(request: ListingRequest): Promise<Listing> {
  return readListing({ ...request, page: await unarchived(request.page) });
}

/** Finds, rearranges and reads the records of a web page. */
export function readListing(request: ListingRequest): Listing {
  const { page: saved, linked = [], withPlaces } = request;
  const page = readPage(saved);
  const passedOver: Omission[] = [];
  const pages = new Map(linked.map(({ url, page: other }) => [url, other && readIfPossible(other, passedOver)]));
  const bytes = linked.reduce((sum, other) => sum + (other.page?.bytes.length ?? 0), saved.bytes.length);
  const limitMs = Math.round(TIME_LIMIT.leastMs + (TIME_LIMIT.msPerKilobyte * bytes) / 1024);
  const best = bestReading(page, request, pages, limitMs);
  const nothing = { measure: 0, estimate: 0, records: [], discarded: [], wanted: [], passedOver, next: page.next };
  const needsScripts = page.hasScripts && page.text.length < LEAST_TEXT;
  const notice = needsScripts
    ? "The page needs JavaScript to show its content. Save it from a browser, and import that file."
    : undefined;
  if (!best) return { ...nothing, ontology: null, notice: notice ?? "The page fits no ontology.", needsScripts };

  const { gauge, records, discarded, cut, threshold, wanted } = best.reading;
  const { ontology } = gauge.evidence;
  const expected = ontologyVector(ontology);
  const found = gauge.evidence.documentVector();
  const partName = nameParter(records.flatMap(({ values }) => values.filter(({ field }) => field.type === "name")));
  return {
    ...nothing,
    cut,
    threshold,
    wanted,
    ontology: ontology.name,
    notice: records.length > 0 ? undefined : (notice ?? `The page has no records of ${ontology.name}.`),
    fit: round(best.fit, 3),
    measure: cosine(expected, found),
    estimate: recordEstimate(expected, found),
    records: records.map((record) => ({
      ...recordOf(record, gauge, chanceBy(listingModels().record, recordFindings({ record, ...best })), partName),
      ...(withPlaces && { places: placesOfRecord(record.draft, record.values, page) }),
    })),
    discarded: discarded.map(({ span, ...chunk }) => ({
      ...chunk,
      ...(withPlaces && { places: placesOf(page, span) }),
    })),
  };
}

function readIfPossible(saved: SavedPage, passedOver: Omission[]): Page | null {
  try {
    return readPage(saved);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    passedOver.push(unreadLink(saved.url, error));
    return null;
  }
}
