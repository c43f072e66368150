import { sumBy } from "es-toolkit";
import { evenSample, meanOf, shareOf } from "../../lists.ts";
import type { Evidence as Findings } from "../../metadata/models.ts";
import { type Clues, examine } from "../../metadata/witnesses/clues.ts";
import type { ObjectSet, Ontology } from "../../ontologies/model.ts";
import { remembered } from "../../remembered.ts";
import { byStart, firstFrom, lengthOf, linesOf, overlaps, type Span, within } from "../../spans.ts";
import type { Assigned } from "../draft.ts";
import { GUESS, type Match } from "../fields/matches.ts";
import { recognise } from "../fields/recognisers.ts";
import { type Page, textOf } from "../page/page.ts";
import type { Rearranged } from "../repairs/rearrange.ts";
import { FAMILIAR, familiarityOf } from "../sites/read-site.ts";
import { explainedShare, isSure, nameLikeness, titleOf } from "./facts.ts";

/** A record seldom has more lines, cells and links than this. */
const USUAL_PHRASES = 20;
/** The share of its records that must have the required fields, for a page to be weighed at all. */
const MOSTLY = 0.5;
/** Shares are judged on this many records. */
const MOST_LOOKED_AT = 200;
const LONGEST_PLAIN_HEADING = 40;

const someOf = remembered(({ records }: Rearranged): Assigned[] => evenSample(records, MOST_LOOKED_AT));

const inRecords = (reading: Rearranged, holds: (record: Assigned) => boolean): number =>
  shareOf(someOf(reading), holds);

export function shareWithRequired(reading: Rearranged): number {
  const { required } = reading.gauge.evidence.ontology;
  return inRecords(reading, ({ values }) =>
    required.every((names) => values.some((match) => isSure(match) && names.includes(match.field.name))),
  );
}

function completeness(reading: Rearranged): number {
  const { measure, evidence } = reading.gauge;
  return meanOf(someOf(reading), ({ values }) =>
    measure.completeness(
      evidence.ontology.fields.map((field) => Number(values.some((one) => one.field === field && isSure(one)))),
    ),
  );
}

/** Found by where it stands among the other records' values, which no one word shows. */
const isTold = ({ foundBy }: Match): boolean => foundBy === "column" || foundBy === "entry-authors";

/** Any list has titles and places. The first required field that the ontology has words or patterns for must be known by them. */
function shareKnown(reading: Rearranged): number {
  const { recognised, ontology, taught } = reading.gauge.evidence;
  const isRecognisable = ({ constants }: ObjectSet): boolean =>
    constants.some(({ finder, weight }) => finder.kind !== "record" && weight > GUESS);
  const telling = ontology.required.find((names) =>
    ontology.fields.some((field) => names.includes(field.name) && isRecognisable(field)),
  );
  if (!telling || taught) return 1;
  return inRecords(reading, ({ draft, values }) =>
    [...within(recognised, draft.span), ...values.filter(isTold)].some(({ field }) => telling.includes(field.name)),
  );
}

const keywordsIn = remembered(({ gauge: { evidence } }: Rearranged): Span[] =>
  evidence.ontology.keywords.flatMap((keyword) => keyword.all(evidence.page.text)).sort(byStart),
);

/** Many pages set their heading as a paragraph: a short line that is neither a link nor a sentence, right above the list. */
function plainHeadingsAbove(page: Page, start: number): Span[] {
  const lines = linesOf(page.text, { start: Math.max(0, start - 3 * LONGEST_PLAIN_HEADING), end: start }).slice(-2);
  return lines.filter(
    (line) =>
      lengthOf(line) <= LONGEST_PLAIN_HEADING &&
      !/[.!?]$/.test(textOf(page, line)) &&
      within(page.links, line).length === 0,
  );
}

/** The page's title, and the headings that stand over the list. */
function headingsOf({ gauge, records }: Rearranged): string[] {
  const { page } = gauge.evidence;
  const { start } = records[0]!.draft.span;
  const above = page.headings.slice(0, firstFrom(page.headings, start));
  const marked = above.filter(({ tag }, at) => tag === "h1" || at >= above.length - 2);
  const headings = marked.length > 0 ? marked : plainHeadingsAbove(page, start);
  return [page.title, ...headings.map((heading) => textOf(page, heading))];
}

function isHeaded(reading: Rearranged): number {
  const { keywords } = reading.gauge.evidence.ontology;
  // An ontology without keywords says nothing either way.
  return keywords.length === 0
    ? 0.5
    : Number(headingsOf(reading).some((text) => keywords.some((keyword) => keyword.test(text))));
}

const isByWords = ({ foundBy, nearKeyword = false }: Match): boolean => foundBy === "lexicon" || nearKeyword;
const isByLabel = ({ foundBy }: Match): boolean => foundBy === "column" || foundBy === "label";
const isByPattern = ({ foundBy, field }: Match): boolean =>
  (foundBy === "extract" || foundBy === "link") && (field.type === "text" || field.type === "link");

/** How much of what the ontology expects of a record is found in one way. */
function shareFound(reading: Rearranged, isFoundSo: (match: Match) => boolean): number {
  const { recognised, ontology } = reading.gauge.evidence;
  const weightOf = ({ average }: ObjectSet): number => Math.min(1, average);
  return meanOf(someOf(reading), ({ draft, values }) => {
    const fields = new Set([...values, ...within(recognised, draft.span)].filter(isFoundSo).map(({ field }) => field));
    return Math.min(1, (2 * sumBy([...fields], weightOf)) / sumBy(ontology.fields, weightOf));
  });
}

/** The share of the records that have prices or telephone numbers, where the ontology expects no such thing. */
function shareWithStrangers(reading: Rearranged): number {
  const { page, ontology, taught } = reading.gauge.evidence;
  // A person may well teach only some of a site's fields.
  if (taught) return 0;
  const kinds = (["money", "phone"] as const).filter((kind) => !ontology.fields.some(({ type }) => type === kind));
  const strangers = kinds.map((kind) => recognise(page, kind));
  return inRecords(reading, ({ draft: { span }, values }) =>
    strangers.flatMap((all) => within(all, span)).some((one) => !values.some((value) => overlaps(value, one))),
  );
}

export function familiarity({ gauge: { evidence } }: Rearranged): number {
  const { page, taught } = evidence;
  return taught ? Math.min(1, familiarityOf(page, taught.site) / FAMILIAR) ** 2 : 0;
}

/** What a site says, and where it puts its values, tell as much as a domain's words. */
const orFamiliar =
  (measure: (reading: Rearranged) => number) =>
  (reading: Rearranged): number =>
    familiarity(reading) === 1 ? 1 : measure(reading);

const CLUES: Clues<Rearranged> = {
  for: {
    "the page's heading has the ontology's keywords": orFamiliar(isHeaded),
    "the page has its keywords": (reading) =>
      Math.min(1, Math.log(1 + keywordsIn(reading).length) / Math.log(2 + reading.records.length)),
    "the records have its keywords": (reading) =>
      inRecords(reading, ({ draft }) => within(keywordsIn(reading), draft.span).length > 0),
    "values are known by its words": orFamiliar((reading) => shareFound(reading, isByWords)),
    "whole values are in its word lists": orFamiliar((reading) =>
      meanOf(someOf(reading), ({ values }) => {
        const listed = values.filter((match) => isByWords(match) && !match.wide && match.field.type === "text");
        return Math.min(1, new Set(listed.map(({ field }) => field)).size / 2);
      }),
    ),
    "it has a field for each kind of value": (reading) => 1 - shareWithStrangers(reading),
    "values are known by its patterns": (reading) => shareFound(reading, isByPattern),
    "values stand under its labels": (reading) => shareFound(reading, isByLabel),
    "what names a record is known": shareKnown,
    "the records have the required fields": shareWithRequired,
    "the records are complete": (reading) => completeness(reading) ** 2,
    "the records' titles differ": (reading) => {
      const titles = someOf(reading).map(({ values }) => titleOf(values, reading.gauge.evidence.ontology));
      return Math.min(1, (1.5 * new Set(titles).size) / titles.length);
    },
    "the values explain the records' text": (reading) => meanOf(someOf(reading), explainedShare) ** 0.5,
    "the names are like people's": (reading) => meanOf(someOf(reading), ({ values }) => nameLikeness(values)),
    "the records are much of the page": ({ records, gauge, shareRead }) =>
      Math.min(
        1,
        sumBy(records, ({ draft }) => lengthOf(draft.span)) / shareRead / gauge.evidence.page.text.length / 0.4,
      ),
    "the records are concise": (reading) => {
      const { phrases } = reading.gauge.evidence.page;
      return Math.min(1, USUAL_PHRASES / meanOf(someOf(reading), ({ draft }) => within(phrases, draft.span).length));
    },
    "there are many records": ({ records }) => Math.min(1, Math.log(records.length) / Math.log(12)),
    "the page says what its site says": familiarity,
  },
};

/** Titles, prices and links are on any page. Without keywords, nothing says which other sites are of the domain. */
export const isForItsSitesAlone = ({ sites, keywords }: Ontology): boolean => sites.length > 0 && keywords.length === 0;

/** What speaks for a page's being of an ontology, unless it has no records to speak of. */
export function fitFindings(reading: Rearranged, chosen = false): Findings | undefined {
  if (reading.records.length === 0) return undefined;
  const isList = (reading.records.length > 1 || familiarity(reading) === 1) && shareWithRequired(reading) >= MOSTLY;
  return chosen || isList ? examine(reading, CLUES).evidence : undefined;
}
