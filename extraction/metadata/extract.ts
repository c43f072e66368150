import type { Layout } from "../layout/model.ts";
import { groupBy } from "../lists.ts";
import { round } from "../numbers.ts";
import { applyTemplate, type TraceEntry } from "../templates/apply.ts";
import type { Template } from "../templates/model.ts";
import { loadTemplate } from "../templates/parse.ts";
import type { Doubt, StoredDoubt } from "../values/doubts.ts";
import { type Extraction, type Field, FIELDS, MAIN_FIELDS, type Values } from "../values/model.ts";
import { READER_VERSION } from "../versions.ts";
import { CERTAIN, type Choice, choose } from "./choosing/choose.ts";
import { type MainChances, recordEvidence } from "./choosing/confidence.ts";
import { calibrated, rank, type Ranked } from "./choosing/rank.ts";
import { withTaught } from "./choosing/taught.ts";
import { type Front, frontOf } from "./front.ts";
import { chanceOf, modelNamed, type Models, scoreOf, shippedModels } from "./models.ts";
import { restrictionIn } from "./restriction.ts";
import { gatherCandidates } from "./witnesses/gather.ts";
import { fromTemplate, type TemplateCandidate } from "./witnesses/templates.ts";

export interface ExtractRequest {
  layout: Layout;
  /** The XML of its class's template. */
  template?: string | undefined;
  /** That of classes which look much like it. */
  nearTemplates?: string[] | undefined;
}

export interface Traced {
  extraction: Extraction;
  /** Of its class's template. */
  trace: TraceEntry[];
}

/** OCR may have lost it, which lowers the record's confidence. */
const LOST_DATE: Doubt = { code: "not-found", field: "date" };

/** Catalogues a document: gathers candidates from every witness, and keeps the best field by field. */
export const extract = (request: ExtractRequest, models?: Models): Extraction =>
  extractWithTrace(request, models).extraction;

export function extractWithTrace(request: ExtractRequest, models = shippedModels()): Traced {
  const { layout, template, nearTemplates = [] } = request;
  const front = frontOf(layout);
  const own = template === undefined ? undefined : loadTemplate(template);
  const application = own && applyTemplate(own, layout);
  const taught = application ? fromTemplate(application, "class", front) : [];
  const near = nearTemplates.flatMap((xml) => fromNearClass(loadTemplate(xml), front));
  const untaught = rankAll(front, models);
  const choices = new Map(
    FIELDS.map((field): [Field, Choice] => {
      const ofTemplates = [...taught, ...near].filter((one) => one.field === field);
      const ranked = own?.lacks.includes(field)
        ? []
        : withTaught(field, untaught.get(field) ?? [], ofTemplates, models);
      return [field, choose(field, ranked, front)];
    }),
  );
  const part = (name: "values" | "offered" | "alternatives"): Values =>
    Object.fromEntries(
      [...choices].flatMap(([field, choice]) => (choice[name].length > 0 ? [[field, choice[name]]] : [])),
    );

  const chances = mainChances(choices, own);
  const restriction = restrictionIn(
    layout,
    choices.get("title")!.values.find(({ confidence }) => confidence > 0.5)?.printed,
  );
  const missed = own ? missedBy(own, taught) : [];
  const extraction: Extraction = {
    version: READER_VERSION,
    values: part("values"),
    offered: part("offered"),
    alternatives: part("alternatives"),
    confidences: {
      ...Object.fromEntries([...choices].map(([field, choice]) => [field, choice.confidence])),
      ...chances,
    },
    confidence: round(
      chanceOf(
        scoreOf(modelNamed(models, "record"), recordEvidence(chances, front, choices.get("date")!.values.length > 0)),
      ),
      3,
    ),
    doubts: [
      ...(restriction ? [{ code: "restricted", text: restriction } as const] : []),
      ...MAIN_FIELDS.flatMap((field) => doubtsOn(field, choices.get(field)!, chances[field])),
      ...(front.sheets[0]?.isScan && chances.date >= CERTAIN && !part("values").date ? [LOST_DATE] : []),
      ...missed.map((field): Doubt => ({ code: "template-missed", field })),
      ...layout.pages.flatMap(({ number, error }): Doubt[] =>
        error ? [{ code: "unread-page", page: number, text: error }] : [],
      ),
    ],
    ...(restriction && { restriction }),
    ...(own && { fitsTemplate: missed.length === 0 }),
  };
  return { extraction, trace: application?.trace ?? [] };
}

/** Each field's values, as the reader ranks them without any class's template. */
export function rankAll(front: Front, models: Models): Map<Field, Ranked[]> {
  const byField = groupBy(gatherCandidates(front, models), ({ field }) => field);
  return new Map(
    [...byField].map(([field, all]) => [field, calibrated(field, rank(field, all, front, models), models)]),
  );
}

/** A neighbour's constants, such as its publisher, are true of its own class only. */
export function fromNearClass(template: Template, front: Front): TemplateCandidate[] {
  const { matches, ...application } = applyTemplate(template, front.layout);
  return fromTemplate({ ...application, matches: matches.filter((match) => !match.constant) }, "near class", front);
}

/** The main fields for which a class's template has a rule, and yet gave nothing valid. */
function missedBy(template: Template, taught: TemplateCandidate[]): Field[] {
  return MAIN_FIELDS.filter(
    (field) =>
      template.rules.some(({ name }) => name === field) && !taught.some((one) => one.field === field && one.valid),
  );
}

/** Many works print no date and no number. That one has no title or no author is for a person to say, or its class. */
export function mainChances(choices: Map<Field, Choice>, template?: Template): MainChances {
  const chanceIn = (field: Field): number => {
    const { values, confidence } = choices.get(field)!;
    const isExpected = field === "title" || field === "creator" || template?.rules.some(({ name }) => name === field);
    return values.length === 0 && isExpected && !template?.lacks.includes(field)
      ? Math.min(confidence, 0.5)
      : confidence;
  };
  return Object.fromEntries(MAIN_FIELDS.map((field) => [field, chanceIn(field)])) as MainChances;
}

function doubtsOn(field: Field, { values: [value], offered: [offer] }: Choice, chance: number): StoredDoubt[] {
  const name = field === "creator" ? "creators" : field;
  if (value) return (value.doubts as Doubt[]).map((doubt) => ({ ...doubt, about: name }));
  if (chance >= CERTAIN) return [];
  return [offer ? { code: "left-empty", field: name, text: offer.printed } : { code: "not-found", field: name }];
}
