import { InputError } from "../input-error.ts";
import { sumOf } from "../lists.ts";
import { round } from "../numbers.ts";
import type { Omission } from "../omission.ts";
import { compileOntology } from "../ontologies/compile.ts";
import { cosine, ontologyVector, recordEstimate } from "../ontologies/measure.ts";
import type { OntologySource } from "../ontologies/model.ts";
import type { Site } from "../ontologies/site-model.ts";
import { withPatternLimit } from "../syntax/pattern-limit.ts";
import { Evidence } from "./evidence.ts";
import { chanceBy, chooseAmong, listingModels } from "./fit/models.ts";
import { familiarity, fitFindings, isForItsSitesAlone, shareWithRequired } from "./fit/page-fit.ts";
import { recordFindings } from "./fit/record-fit.ts";
import { unreadLink } from "./follow.ts";
import type { Listing, ListingRequest } from "./model.ts";
import { type Page, readPage } from "./page.ts";
import { placesOf } from "./places.ts";
import { rearrange, type Rearranged } from "./rearrange.ts";
import { placesOfRecord, recordOf } from "./record.ts";
import type { Linked } from "./repairs/off-page.ts";
import type { SavedPage } from "./saved-page.ts";
import { FAMILIAR, familiarityOf, readSite, type SiteReading } from "./sites/read-site.ts";
import { unarchived } from "./web-archive.ts";

/** A page with less text than this, and scripts, was meant to be filled in by them. */
const LEAST_TEXT = 300;
const NEARLY_ALL = 0.8;
const NO_PAGES: Linked = new Map();
const TIME_LIMIT = { leastMs: 5000, msPerKilobyte: 20 };

/** The same as `readListing`, for a page in any form that a browser saves. */
export async function readSavedListing(request: ListingRequest): Promise<Listing> {
  return readListing({ ...request, page: await unarchived(request.page) });
}

/** Finds, rearranges and reads the records of a web page. */
export function readListing(request: ListingRequest): Listing {
  const { page: saved, ontologies, chosen, linked = [], withPlaces } = request;
  const page = readPage(saved);
  const passedOver: Omission[] = [];
  const pages = new Map(linked.map(({ url, page: other }) => [url, other && readIfPossible(other, passedOver)]));
  const bytes = linked.reduce((sum, other) => sum + (other.page?.bytes.length ?? 0), saved.bytes.length);
  const limitMs = Math.round(TIME_LIMIT.leastMs + (TIME_LIMIT.msPerKilobyte * bytes) / 1024);
  const readings = ontologies.flatMap((source) =>
    withPatternLimit(() => {
      const reading = readPageWith(page, source, { chosen: chosen ?? false, linked: pages });
      if (!reading) return [];
      const findings = fitFindings(reading, chosen);
      return {
        reading,
        findings,
        fit: chanceBy(listingModels().page, findings),
        isOwnSite: familiarity(reading) === 1,
      };
    }, limitMs),
  );
  const best =
    chooseAmong(readings, listingModels().choice) ?? (chosen ? readings.sort((a, b) => b.fit - a.fit)[0] : undefined);
  const nothing = { measure: 0, estimate: 0, records: [], discarded: [], wanted: [], passedOver, next: page.next };
  const needsScripts = page.hasScripts && page.text.length < LEAST_TEXT;
  const notice = needsScripts
    ? "The page needs JavaScript to show its content. Save it from a browser, and import that file."
    : undefined;
  if (!best) return { ...nothing, ontology: null, notice: notice ?? "The page fits no ontology." };

  const { setting, records, discarded, ...rest } = best.reading;
  const { ontology } = setting.evidence;
  const [expected, found] = [ontologyVector(ontology), setting.evidence.documentVector()];
  return {
    ...nothing,
    ...rest,
    ontology: ontology.name,
    notice: records.length > 0 ? undefined : (notice ?? `The page has no records of ${ontology.name}.`),
    fit: round(best.fit, 3),
    measure: cosine(expected, found),
    estimate: recordEstimate(expected, found),
    records: records.map((record) => ({
      ...recordOf(
        record.draft,
        record.values,
        setting,
        chanceBy(listingModels().record, recordFindings({ record, ...best })),
      ),
      ...(withPlaces && { places: placesOfRecord(record.draft, record.values, page) }),
    })),
    discarded: discarded.map(({ span, ...chunk }) => ({
      ...chunk,
      ...(withPlaces && { places: placesOf(page, span) }),
    })),
  };
}

function bestOf(readings: Rearranged[], worthOf: (reading: Rearranged) => number): Rearranged | undefined {
  if (readings.length < 2) return readings[0];
  return readings.map((reading) => ({ reading, worth: worthOf(reading) })).sort((a, b) => b.worth - a.worth)[0]!
    .reading;
}

/** Reads a page by the rules for its site, if the ontology has them, and otherwise in whichever way fits best. */
export function readPageWith(
  page: Page,
  source: OntologySource,
  { chosen = true, linked = NO_PAGES } = {},
): Rearranged | undefined {
  const ontology = compileOntology(source);
  const read = (taught?: SiteReading): Rearranged =>
    rearrange(new Evidence(page, ontology, taught), source.decisions ?? [], linked);
  const readBy = (sites: Site[]): Rearranged[] =>
    sites.map((site) => read(readSite(page, ontology, site))).filter(({ records }) => records.length > 0);
  const familiar = ontology.sites.filter((site) => familiarityOf(page, site) >= FAMILIAR);
  const own = bestOf(readBy(familiar), ({ records }) => sumOf(records, ({ values }) => values.length));
  if (own) return own;
  // A library may have many ontologies of one site each, and no page need be read with them all.
  if (!chosen && isForItsSitesAlone(ontology)) return undefined;
  const others = ontology.sites.filter((site) => !familiar.includes(site));
  const unfamiliar = readBy(others);
  // A site's other pages may have other words around their list, and still the same markup.
  const whole = unfamiliar.filter((reading) => reading.records.length > 2 && shareWithRequired(reading) >= NEARLY_ALL);
  return bestOf(whole.length > 0 && isForItsSitesAlone(ontology) ? whole : [...unfamiliar, read()], (reading) =>
    chanceBy(listingModels().page, fitFindings(reading, true)),
  );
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
