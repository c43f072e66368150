import { uniqBy, zip } from "es-toolkit";
import { isNonEmpty, type NonEmpty } from "../../../common/non-empty.ts";
import { InputError } from "../../input-error.ts";
import { readPageWith } from "../../listings/choose.ts";
import type { Match } from "../../listings/fields/matches.ts";
import { type Page, readPage, textOf } from "../../listings/page/page.ts";
import { unarchived } from "../../listings/page/web-archive.ts";
import { FAMILIAR, familiarityOf } from "../../listings/sites/read-site.ts";
import { withPatternLimit } from "../../syntax/pattern-limit.ts";
import { cleanText } from "../../syntax/text-file.ts";
import { compileOntology } from "../language/compile.ts";
import { parseOntology } from "../language/parser.ts";
import type { Ontology, OntologySource } from "../model.ts";
import type { SiteBoundary, Site } from "../site-model.ts";
import { fieldsIn, type TaughtField, type TaughtPage, taughtPage } from "./examples.ts";
import { printFrame, printRelationship } from "./frames.ts";
import { learnBoundary, placeBy, type SiteCut, skippedIn, waysFor } from "./learn-site.ts";
import type { LearnedOntology, OntologyLesson, Unplaced } from "./model.ts";
import { printSite } from "./print-site.ts";
import { dublinCoreOf, type TaughtFields, printOntology, type ValuesByField } from "./print.ts";
import { domainWordsOf, sayingsOf } from "./sayings.ts";
import { isWantedValue, readWith, type Sample } from "./ways.ts";

const TIME_LIMIT_MS = 60_000;

/** The taught pages of one site. `known` is that site as the ontology had it. */
interface SiteGroup extends SiteCut {
  known?: Site;
}

/** Pages are of one site if they say the same things, and one boundary finds the examples of both. */
function groupsOf(pages: TaughtPage[], fields: TaughtField[], lead: TaughtField, sites: Site[]): SiteGroup[] {
  const groups: SiteGroup[] = [];
  for (const taught of pages) {
    const isFamiliar = (sayings: string[]): boolean => familiarityOf(taught.page, { sayings }) >= FAMILIAR;
    const placed = (boundary: SiteBoundary): Sample[] | undefined => {
      const { samples, explained } = placeBy(boundary, taught, fields);
      return explained > 0.8 || taught.examples.length === 0 ? samples : undefined;
    };
    const group = groups.find(({ samples, boundary }) => isFamiliar(sayingsOf(samples)) && placed(boundary));
    if (group) {
      group.samples = [...group.samples, ...placed(group.boundary)!];
      continue;
    }
    const familiar = sites.filter((site) => isFamiliar(site.sayings) && !groups.some(({ known }) => known === site));
    const known = familiar.find((site) => placed(site.boundary)?.length);
    const cut = known
      ? { boundary: known.boundary, samples: placed(known.boundary)! }
      : learnBoundary(taught, fields, lead);
    if (cut) groups.push({ ...cut, known });
  }
  return groups.filter(({ samples }) => samples.length > 0);
}

function nameOf({ url, title }: Page): string {
  const address = URL.parse(url);
  return address?.hostname || title.slice(0, 60) || address?.pathname.split("/").at(-1) || "this site";
}

function siteOf({ boundary, samples, known }: SiteGroup, fields: TaughtField[]): Site {
  const ways = new Map(known?.ways);
  for (const [name, learned] of waysFor(fields, samples, known?.ways))
    if (learned.ways.length > 0) ways.set(name, learned.ways);
  const { page, dateOrder } = samples[0]!.taught;
  const skipped = [...(known?.skipped ?? []), ...skippedIn(samples, fields, ways)];
  return {
    name: known?.name ?? nameOf(page),
    sayings: known?.sayings ?? sayingsOf(samples),
    boundary,
    skipped: uniqBy(skipped, ({ source }) => source),
    dates: known?.dates ?? (fields.some(({ type }) => type === "date") ? dateOrder : undefined),
    ways,
  };
}

/** Each field's values in every record of the taught pages, from which its average and its look are had. */
function readingsOf(groups: SiteGroup[], sites: Site[], fields: TaughtField[], lead: TaughtField): ValuesByField {
  const records = zip(groups, sites).flatMap(([{ samples }, { ways, skipped }]) => {
    const leadWays = ways.get(lead.name);
    return samples
      .filter((sample) => !leadWays || readWith(leadWays, sample, lead).length > 0)
      .filter(({ taught, chunk }) => !skipped.some((pattern) => pattern.test(textOf(taught.page, chunk))))
      .map((sample) => ({ sample, ways }));
  });
  const taught = fields.filter(({ name }) => sites.some(({ ways }) => ways.has(name)));
  return new Map(
    taught.map((field) => [
      field,
      records.map(({ sample, ways }) => ({
        page: sample.taught.page,
        found: readWith(ways.get(field.name) ?? [], sample, field),
        isLent: ways.get(field.name)?.some(([step]) => step?.kind === "above") ?? false,
      })),
    ]),
  );
}

/** The old text, with new fields and sites at its end, and relearned sites where they stood. */
function improved(text: string, known: Ontology, readings: ValuesByField, sites: [Site | undefined, Site][]): string {
  const { sites: places } = parseOntology(text, known.name);
  const rewritten = zip(known.sites, places).reduceRight((source, [old, { start, end }]) => {
    const site = sites.find(([one]) => one === old)?.[1];
    return site ? source.slice(0, start) + printSite(site) + source.slice(end) : source;
  }, text);
  const fields = [...readings]
    .filter(([{ name }]) => !known.fields.some((field) => field.name === name))
    .map(([field, own]) => `${printRelationship(known.object, field, own)}\n${printFrame(field, own, false)}`);
  return [rewritten.trimEnd(), ...fields, ...sites.flatMap(([old, site]) => (old ? [] : printSite(site)))].join("\n\n");
}

/** Holds the finished ontology to its examples, as any page would be read with it. */
function check(
  ontology: OntologySource,
  pages: TaughtPage[],
  fields: TaughtField[],
): Pick<LearnedOntology, "counts" | "unplaced"> {
  const unplaced: Unplaced[] = [];
  const counts = pages.map((taught, page) => {
    const { records } = readPageWith(taught.page, ontology)!;
    for (const example of taught.examples) {
      const all = fields.flatMap((field) =>
        (example.values.get(field.name) ?? []).map((wanted) => ({ field, wanted })),
      );
      const lackedBy = (values: Match[]): typeof all =>
        all.filter(
          ({ field, wanted }) =>
            !values.some(
              (match) => match.field.name === field.name && isWantedValue(field, taught, match.value, wanted),
            ),
        );
      const fewest = records.map(({ values }) => lackedBy(values)).reduce((a, b) => (b.length < a.length ? b : a), all);
      for (const { field, wanted } of fewest) {
        const code = wanted.occurrences.length > 0 ? "not-reproduced" : "not-on-page";
        unplaced.push({ page, record: wanted.record, field: field.given, text: wanted.text, code });
      }
    }
    return records.length;
  });
  return { counts, unplaced };
}

function sourceOf(
  lesson: OntologyLesson,
  pages: TaughtPage[],
  fields: NonEmpty<TaughtField>,
  mapping: TaughtFields,
): string {
  const { improving } = lesson;
  const known = improving && compileOntology(improving);
  const isOnPage = ({ name }: TaughtField): boolean =>
    pages.some(({ examples }) =>
      examples.some(({ values }) => values.get(name)?.some(({ occurrences }) => occurrences[0])),
    );
  const lead = [mapping.get("title") ?? [], fields].flat().find(isOnPage) ?? fields[0];
  // What an ontology already reads rightly, as by a word list, is better left to it than to a rule of place.
  const faults = improving && check(improving, pages, fields).unplaced.filter(({ code }) => code === "not-reproduced");
  const isDenied = ({ name }: TaughtField): boolean =>
    pages.some(({ examples }) => examples.some(({ values }) => values.get(name)?.length === 0));
  const unread = fields.filter(
    (field) => !faults || isDenied(field) || faults.some((fault) => fault.field === field.given),
  );
  const hasNews = unread.length > 0 || pages.some(({ notRecords }) => notRecords.length > 0);
  const groups = hasNews ? groupsOf(pages, fields, lead, known?.sites ?? []) : [];
  const sites = groups.map((group) => siteOf(group, unread));
  const readings = readingsOf(groups, sites, fields, lead);
  if (improving && known) {
    const earlier = groups.map((group) => group.known);
    return improved(cleanText(improving.source), known, readings, zip(earlier, sites));
  }
  const [firstRead] = readings.keys();
  if (!firstRead) {
    const cause = fields.some(isOnPage)
      ? "No rule reads the examples' values. Give each as the page prints it, for two or three records."
      : "None of the examples' values is on its page. Give them as they are printed, from the page as it was saved.";
    throw new InputError("BAD_EXAMPLES", cause);
  }
  const keywords = domainWordsOf(groups.map(({ samples }) => samples));
  const naming = readings.has(lead) ? lead : firstRead;
  return [printOntology(readings, mapping, naming, keywords), ...sites.map(printSite)].join("\n\n");
}

/** Writes an ontology that reads the records of which a lesson gives some. */
export async function learnOntology(lesson: OntologyLesson): Promise<LearnedOntology> {
  const saved = await Promise.all(lesson.pages.map(({ page }) => unarchived(page)));
  const pages = saved.map(readPage);
  const fields = fieldsIn(lesson, pages, lesson.improving && compileOntology(lesson.improving));
  if (!isNonEmpty(fields)) throw new InputError("BAD_EXAMPLES", "The examples have no values.");
  const mapping = dublinCoreOf(lesson.improving ? { ...lesson, dublinCore: {} } : lesson, fields);
  return withPatternLimit(() => {
    const taught = zip(pages, lesson.pages).map(([page, examples]) => taughtPage(page, examples, fields));
    const source = `${sourceOf(lesson, taught, fields, mapping)}\n`;
    return {
      source,
      fields: fields.map(({ given, name, type }) => ({ given, name, type })),
      ...check({ name: lesson.name, source }, taught, fields),
    };
  }, TIME_LIMIT_MS);
}
