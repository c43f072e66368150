import { shareOf } from "../../lists.ts";
import type { ObjectSet, Ontology } from "../../ontologies/model.ts";
import type { Site, Way } from "../../ontologies/site-model.ts";
import { remembered } from "../../remembered.ts";
import { contains, type Span } from "../../spans.ts";
import type { DateOrder } from "../../values/dates/dates.ts";
import { foldWords } from "../../values/text.ts";
import { dateOrderOf } from "../fields/dates.ts";
import type { Match } from "../fields/matches.ts";
import { type ValueLimits, typedValue } from "../fields/typed-values.ts";
import { type Page, textOf } from "../page/page.ts";
import { chunksOf, type PagePiece } from "./boundaries.ts";
import { piecesAlong } from "./steps.ts";

/** What a site's rules find in a page. */
export interface SiteReading {
  site: Site;
  chunks: Span[];
  /** The values in the chunks. */
  matches: Match[];
  /** The values in headings, with the chunk under them. */
  lent: { chunk: Span; match: Match }[];
}

export interface FoundValue extends PagePiece {
  value: string;
}

/** What a way gives that can be a value of the field, each value once. */
export function valuesBy(
  way: Way,
  page: Page,
  record: PagePiece,
  field: ValueLimits,
  dateOrder?: DateOrder,
): FoundValue[] {
  const found = new Map<string, FoundValue>();
  for (const piece of piecesAlong(page, record, way)) {
    const value = typedValue(field, piece.text ?? textOf(page, piece), { dateOrder });
    if (value !== undefined && !found.has(value)) found.set(value, { ...piece, value });
  }
  return [...found.values()];
}

const foldedText = remembered(({ title, text }: Page): string => ` ${foldWords(`${title} ${text}`)} `);

/** A page that has this share of a site's sayings is of that site. */
export const FAMILIAR = 0.4;

/** The share of a site's sayings that a page has. */
export function familiarityOf(page: Page, { sayings }: Pick<Site, "sayings">): number {
  return shareOf(sayings, (saying) => foldedText(page).includes(` ${foldWords(saying)} `));
}

export function readSite(page: Page, ontology: Ontology, site: Site): SiteReading {
  const dateOrder = site.dates ?? dateOrderOf(page);
  const fields = ontology.fields.filter(({ name }) => site.ways.has(name));
  const reading: SiteReading = { site, chunks: chunksOf(page, site.boundary), matches: [], lent: [] };
  const read = (chunk: PagePiece, field: ObjectSet): { field: ObjectSet; found: FoundValue[]; isLent: boolean } => {
    for (const way of site.ways.get(field.name) ?? []) {
      const found = valuesBy(way, page, chunk, field, dateOrder);
      if (found.length > 0) return { field, found, isLent: way[0]?.kind === "above" };
    }
    return { field, found: [], isLent: false };
  };
  const rule = `the rules for ${site.name}`;
  const bySite = { weight: 1, foundBy: "site", rule, wide: false, labelled: true } as const;
  for (const chunk of reading.chunks) {
    const all = fields.map((field) => read(chunk, field));
    // Where every single value comes as often as the others, the chunk holds several records, for a repair to divide.
    const counts = all.filter(({ field, isLent }) => field.max === 1 && !isLent).map(({ found }) => found.length);
    const isJoined = counts.length > 1 && new Set(counts).size === 1;
    for (const { field, found, isLent } of all) {
      for (const { start, end, value } of isJoined ? found : found.slice(0, field.max)) {
        const match: Match = { start, end, page, field, value, ...bySite };
        if (isLent) reading.lent.push({ chunk, match });
        else if (contains(chunk, match) && start < chunk.end) reading.matches.push(match);
        // A link around the whole record, or around a picture at its edge.
        else reading.matches.push({ ...match, start: chunk.start, end: chunk.start });
      }
    }
  }
  return reading;
}
