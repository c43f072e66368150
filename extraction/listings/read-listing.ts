import { InputError } from "../input-error.ts";
import { shareOf, sumOf } from "../lists.ts";
import type { Omission } from "../omission.ts";
import { compileOntology } from "../ontologies/compile.ts";
import { cosine, ontologyVector, recordEstimate } from "../ontologies/measure.ts";
import type { ObjectSet, Ontology, OntologySource } from "../ontologies/model.ts";
import { lengthOf, within } from "../spans.ts";
import { withPatternLimit } from "../syntax/pattern-limit.ts";
import { Evidence } from "./evidence.ts";
import { unreadLink } from "./follow.ts";
import { GUESS } from "./matches.ts";
import type { Listing, ListingRequest } from "./model.ts";
import { type Page, readPage } from "./page.ts";
import { placesOf } from "./places.ts";
import { rearrange, type Rearranged } from "./rearrange.ts";
import { placesOfRecord, recordOf } from "./record.ts";
import type { Linked } from "./repairs/off-page.ts";
import type { SavedPage } from "./saved-page.ts";
import { FAMILIAR, familiarityOf, readSite, type SiteReading } from "./sites/read-site.ts";
import { unarchived } from "./web-archive.ts";

/** The share of its records that must have the required fields, for a page to fit an ontology. */
const MOSTLY = 0.5;
/** Lists with the usual words of their kind may be short. Without any, they have to be convincing. */
const LEAST_FIT = 0.3;
/** A page with less text than this, and scripts, was meant to be filled in by them. */
const LEAST_TEXT = 300;
/** A record seldom has more lines, cells and links than this. */
const USUAL_PHRASES = 20;
/** From this many records on, a page is more likely a list than a few sections. */
const MANY = 8;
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
  const readings = ontologies.map((source) => {
    const limitMs = Math.round(TIME_LIMIT.leastMs + (TIME_LIMIT.msPerKilobyte * bytes) / 1024);
    const reading = withPatternLimit(() => readPageWith(page, source, pages), limitMs);
    const { ontology, taught } = reading.setting.evidence;
    if (taught && familiarityOf(page, taught.site) >= FAMILIAR) return { reading, fit: 1 };
    return {
      reading,
      fit: ontology.sites.length > 0 && ontology.keywords.length === 0 ? 0 : fitOf(reading, ontology, page),
    };
  });
  const [best] = readings.sort((a, b) => b.fit - a.fit);
  const nothing = { measure: 0, estimate: 0, records: [], discarded: [], wanted: [], passedOver, next: page.next };
  const needsScripts = page.hasScripts && page.text.length < LEAST_TEXT;
  const notice = needsScripts
    ? "The page needs JavaScript to show its content. Save it from a browser, and import that file."
    : undefined;
  if (!best || (!chosen && best.fit < LEAST_FIT))
    return { ...nothing, ontology: null, notice: notice ?? "The page fits no ontology." };

  const { setting, records, discarded, ...rest } = best.reading;
  const { ontology } = setting.evidence;
  const [expected, found] = [ontologyVector(ontology), setting.evidence.documentVector()];
  return {
    ...nothing,
    ...rest,
    ontology: ontology.name,
    notice: records.length > 0 ? undefined : (notice ?? `The page has no records of ${ontology.name}.`),
    measure: cosine(expected, found),
    estimate: recordEstimate(expected, found),
    records: records.map(({ draft, values }) => ({
      ...recordOf(draft, values, setting),
      ...(withPlaces && { places: placesOfRecord(draft, values, page) }),
    })),
    discarded: discarded.map(({ span, ...chunk }) => ({
      ...chunk,
      ...(withPlaces && { places: placesOf(page, span) }),
    })),
  };
}

/** Reads a page by the rules for its site, if the ontology has them, and otherwise in whichever way fits best. */
export function readPageWith(page: Page, source: OntologySource, linked: Linked = new Map()): Rearranged {
  const ontology = compileOntology(source);
  const read = (taught?: SiteReading): Rearranged =>
    rearrange(new Evidence(page, ontology, taught), source.decisions ?? [], linked);
  const bySites = ontology.sites
    .map((site) => readSite(page, ontology, site))
    .filter(({ matches }) => matches.length > 0)
    .map((taught) => ({ reading: read(taught), familiarity: familiarityOf(page, taught.site) }))
    .filter(({ reading }) => reading.records.length > 0);
  const valuesIn = ({ records }: Rearranged): number => sumOf(records, ({ values }) => values.length);
  const [familiar] = bySites
    .filter(({ familiarity }) => familiarity >= FAMILIAR)
    .sort((a, b) => b.familiarity * valuesIn(b.reading) - a.familiarity * valuesIn(a.reading));
  if (familiar) return familiar.reading;
  const readings = [...bySites.map(({ reading }) => reading), read()];
  if (readings.length === 1) return readings[0]!;
  return readings.map((reading) => ({ reading, fit: fitOf(reading, ontology, page) })).sort((a, b) => b.fit - a.fit)[0]!
    .reading;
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

/** From 0 up: how complete the records are by the measure, how much of the page they are, and whether it speaks of such things. */
function fitOf({ records, setting }: Rearranged, ontology: Ontology, page: Page): number {
  const sure = records.map(({ values }) =>
    values.filter(({ weight }) => weight > GUESS + 0.15).map(({ field }) => field),
  );
  const hasRequired = (fields: (typeof sure)[number]): boolean =>
    ontology.required.every((names) => fields.some(({ name }) => names.includes(name)));
  const share = shareOf(sure, hasRequired);
  if (share < MOSTLY || records.length < 2) return 0;
  const vectors = sure.map((fields) => ontology.fields.map((field) => Number(fields.includes(field))));
  const completeness = sumOf(vectors, (vector) => setting.measure.completeness(vector)) / records.length;
  const covered = sumOf(records, ({ draft }) => lengthOf(draft.span)) / page.text.length;
  // Any list has titles and places. Its first required field must also be known by the ontology's own words.
  const { recognised } = setting.evidence;
  const telling = ontology.required.find((names) =>
    ontology.fields.some((field) => names.includes(field.name) && isRecognisable(field)),
  );
  const isKnown = ({ draft, values }: (typeof records)[number]): boolean =>
    [...within(recognised, draft.span), ...values.filter(({ rule }) => rule === "its column heading")].some(
      ({ field }) => telling?.includes(field.name),
    );
  const known = telling ? shareOf(records, isKnown) : 1;
  const isTitled = ontology.keywords.length === 0 || ontology.keywords.some((keyword) => keyword.test(page.title));
  const topical = isTitled ? 1 : ontology.keywords.some((keyword) => keyword.test(page.text)) ? 0.8 : 0.4;
  const phrases = sumOf(records, ({ draft }) => within(page.phrases, draft.span).length);
  // The few large sections of any page hold something of everything.
  const concise = Math.min(1, (USUAL_PHRASES * records.length) / phrases) ** (records.length < MANY ? 2 : 0.5);
  return share * completeness * Math.min(1, covered / 0.3) ** 0.5 * Math.min(1, known / 0.6) * topical * concise;
}

function isRecognisable({ constants }: ObjectSet): boolean {
  return constants.some(({ finder, weight }) => finder.kind !== "record" && weight > GUESS);
}
