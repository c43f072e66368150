import type { Candidate } from "../general/candidate.ts";
import { gatherCandidates } from "../general/gather.ts";
import type { Layout } from "../layout/model.ts";
import { kindOf } from "../layout/page-kind.ts";
import { textOf } from "../layout/text.ts";
import { groupBy } from "../lists.ts";
import { round } from "../numbers.ts";
import { applyTemplate, applyTrusted, type TraceEntry } from "../templates/apply.ts";
import type { Template } from "../templates/model.ts";
import { loadTemplate } from "../templates/parse.ts";
import { shippedTemplates } from "../templates/shipped.ts";
import { dateOrderIn } from "../values/dates.ts";
import type { Context } from "../values/house-form.ts";
import { languageOf } from "../values/language.ts";
import { type Extraction, type Field, FIELDS, MAIN_FIELDS, type Value, type Values } from "../values/model.ts";
import { READER_VERSION } from "../versions.ts";
import { CERTAIN, type Choice, choose } from "./choose.ts";
import { fromTemplate } from "./from-template.ts";
import { restrictionIn } from "./restriction.ts";

export interface ExtractRequest {
  layout: Layout;
  /** The XML of its class's template. */
  template?: string | undefined;
  /** That of classes which look much like it. */
  nearTemplates?: string[] | undefined;
}

/** How likely it is that a document has none of a main field. */
const MAY_LACK = { title: 0, creator: 0.5, date: 0.95, identifier: 0.99 };
/** What is left of the confidence when the class's template missed one of them. */
const TEMPLATE_MISSED = 0.97;

export interface Traced {
  extraction: Extraction;
  /** Of its class's template. */
  trace: TraceEntry[];
}

/** Catalogues a document: gathers candidates from every proposer, and keeps the best field by field. */
export const extract = (request: ExtractRequest): Extraction => extractWithTrace(request).extraction;

export function extractWithTrace({ layout, template, nearTemplates = [] }: ExtractRequest): Traced {
  const context = contextOf(layout);
  const own = template === undefined ? undefined : loadTemplate(template);
  const application = own && applyTemplate(own, layout);
  const taught = application ? fromTemplate(application, "class", layout, context) : [];
  const candidates = [
    ...taught,
    ...nearTemplates.flatMap((xml) => fromNearClass(loadTemplate(xml), layout, context)),
    ...fromShipped(layout, context),
    ...gatherCandidates(layout, context),
  ];
  const lacks = own?.lacks ?? [];
  const byField = groupBy(
    candidates.filter(({ field }) => !lacks.includes(field)),
    ({ field }) => field,
  );
  const choices = new Map(FIELDS.map((field) => [field, choose(field, byField.get(field) ?? [], context)]));
  const part = (name: "values" | "alternatives"): Values =>
    Object.fromEntries(
      [...choices].filter(([, choice]) => choice[name].length > 0).map(([field, choice]) => [field, choice[name]]),
    );

  const values = part("values");
  const language = values.language ?? (lacks.includes("language") ? undefined : languageIn(values, context));
  const restriction = restrictionIn(layout);
  // A class whose template has no rule for a date most likely prints none.
  const isUndated = own !== undefined && !own.rules.some(({ name }) => name === "date");
  const isUsual = (field: Field): boolean => !lacks.includes(field) && !(field === "date" && isUndated);
  const verdicts = MAIN_FIELDS.map((field) =>
    verdictOn(choices.get(field)!, field === "creator" ? "creators" : field, isUsual(field) ? MAY_LACK[field] : 1),
  );
  const missed = own ? missedBy(own, taught) : [];
  const extraction = {
    version: READER_VERSION,
    confidences: Object.fromEntries([...choices].map(([field, choice]) => [field, choice.confidence])),
    values: { ...values, ...(language && { language }) },
    alternatives: part("alternatives"),
    confidence: round(
      verdicts.reduce((all, { confidence }) => all * confidence, missed.length > 0 ? TEMPLATE_MISSED : 1),
      3,
    ),
    doubts: [
      ...(restriction ? [`It is marked "${restriction}".`] : []),
      ...verdicts.flatMap(({ doubts }) => doubts),
      ...missed.map((field) => `The class's template found no valid ${field}.`),
      ...layout.pages.flatMap(({ number, error }) => (error ? `Page ${number} could not be read: ${error}` : [])),
    ],
    ...(restriction && { restriction }),
    ...(own && { fitsTemplate: missed.length === 0 }),
  };
  return { extraction, trace: application?.trace ?? [] };
}

function contextOf(layout: Layout): Context {
  const prose = layout.pages.map(textOf).join("\n");
  return { prose, dateOrder: dateOrderIn(prose) };
}

/** A neighbour's constants, such as its publisher, are true of its own class only. */
function fromNearClass(template: Template, layout: Layout, context: Context): Candidate[] {
  const { matches, ...application } = applyTemplate(template, layout);
  return fromTemplate(
    { ...application, matches: matches.filter((match) => !match.constant) },
    "near class",
    layout,
    context,
  );
}

function fromShipped(layout: Layout, context: Context): Candidate[] {
  const { forms, kinds } = shippedTemplates();
  const formPages = { ...layout, pages: layout.pages.filter((page) => kindOf(page) === "form") };
  const titlePage = { ...layout, pages: layout.pages.filter((page) => page.number === layout.titlePage) };
  const firstFitting = (templates: Template[], within: Layout, proposer: "form" | "kind"): Candidate[] => {
    for (const template of templates) {
      const application = applyTrusted(template, within);
      if (application.fits) return fromTemplate(application, proposer, layout, context);
    }
    return [];
  };
  return [...firstFitting(forms, formPages, "form").flatMap(withIssuers), ...firstFitting(kinds, titlePage, "kind")];
}

/** A form names who did the work and who paid. Either may have issued the report, so the cover decides. */
function withIssuers(candidate: Candidate): Candidate[] {
  const asPublisher = (loss: number): Candidate => ({
    ...candidate,
    field: "publisher",
    score: candidate.score - loss,
  });
  if (candidate.field === "publisher") return [asPublisher(2)];
  return candidate.field === "affiliation" ? [candidate, asPublisher(1.8)] : [candidate];
}

/** The main fields for which a class's template has a rule, and yet gave nothing valid. */
function missedBy(template: Template, taught: Candidate[]): Field[] {
  return MAIN_FIELDS.filter(
    (field) =>
      template.rules.some(({ name }) => name === field) && !taught.some((one) => one.field === field && one.valid),
  );
}

function verdictOn(
  { values: [value], confidence }: Choice,
  name: string,
  mayLack: number,
): Pick<Value, "confidence" | "doubts"> {
  if (value) return { confidence, doubts: value.doubts.map((doubt) => `The ${name}: ${doubt}`) };
  const chance = confidence * mayLack;
  return { confidence: chance, doubts: chance < CERTAIN ? [`No ${name} could be found.`] : [] };
}

function languageIn(values: Values, { prose = "" }: Context): Value[] | undefined {
  const code = languageOf(prose.slice(0, 6000), 8) ?? languageOf(values.title?.[0]?.text ?? "") ?? languageOf(prose, 3);
  return code
    ? [{ text: code, printed: code, origin: { rule: "from its commonest words" }, confidence: 0.95, doubts: [] }]
    : undefined;
}
