import type { Layout } from "../layout/model.ts";
import { round } from "../numbers.ts";
import { loadTemplate } from "../templates/language/parse.ts";
import type { Template } from "../templates/model.ts";
import { applyTemplate, type TraceEntry } from "../templates/running/apply.ts";
import type { Doubt, StoredDoubt } from "../values/doubts/doubts.ts";
import { type Extraction, type Field, isMainField, MAIN_FIELDS, type Values } from "../values/model.ts";
import { READER_VERSION } from "../versions.ts";
import { withAddedFields } from "./added-fields.ts";
import { CERTAIN, type Choice, choose } from "./choosing/choose.ts";
import { type MainChances, recordEvidence } from "./choosing/confidence.ts";
import { quoteOf } from "./choosing/explain.ts";
import { qualified } from "./choosing/qualify.ts";
import { isChosenByModel } from "./choosing/rank.ts";
import type { Hearing } from "./choosing/taught-evidence.ts";
import { disputeIn, withTaught } from "./choosing/taught.ts";
import { frontOf } from "./front.ts";
import { hearAll } from "./hearing.ts";
import { chanceOf, modelNamed, type Models, scoreOf, shippedModels } from "./models.ts";
import { restrictionIn } from "./restriction.ts";
import { withStated } from "./stated.ts";
import { rankAll } from "./untaught.ts";

export interface ExtractRequest {
  layout: Layout;
  /** The XML of its class's template. */
  template?: string;
  /** That of classes which look much like it. */
  nearTemplates?: string[];
}

export interface Traced {
  extraction: Extraction;
  /** Of its class's template. */
  trace: TraceEntry[];
}

/** The most confidence of what a person must decide, whatever the models say. */
const FOR_A_PERSON = 0.5;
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
  const hearings = hearAll(front, rankAll(front, models), {
    own: application && { template: own, application },
    near: nearTemplates.map(loadTemplate),
  });
  const read = new Map(
    hearings.map((hearing) => [
      hearing.field,
      qualified(choose(hearing.field, withTaught(hearing, models), front), hearing),
    ]),
  );
  const choices = withStated(read, layout.stated);
  const part = (name: "values" | "offered" | "alternatives"): Values =>
    Object.fromEntries(
      [...choices].flatMap(([field, choice]) => (choice[name].length > 0 ? [[field, choice[name]]] : [])),
    );

  const chances = mainChances(choices, own);
  const likelyTitle = choices.get("title")!.values.find(({ confidence }) => confidence > 0.5);
  const restriction = restrictionIn(layout, likelyTitle?.printed);
  const missed = hearings.filter(isMissed).map(({ field }) => field);
  // A dispute over a host, a series or a degree never keeps a record back.
  const disputes = hearings.filter(({ field }) => isChosenByModel(field)).flatMap(disputeDoubts);
  const evidence = recordEvidence(chances, front, choices.get("date")!.values.length > 0);
  const confidence = chanceOf(scoreOf(modelNamed(models, "record"), evidence));
  const extraction: Extraction = {
    version: READER_VERSION,
    values: part("values"),
    offered: part("offered"),
    alternatives: part("alternatives"),
    confidences: {
      ...Object.fromEntries([...choices].map(([field, choice]) => [field, choice.confidence])),
      ...chances,
    },
    confidence: round(disputes.length > 0 ? Math.min(confidence, FOR_A_PERSON) : confidence, 3),
    doubts: [
      ...(restriction ? [{ code: "restricted", text: restriction } as const] : []),
      ...disputes,
      ...MAIN_FIELDS.flatMap((field) => doubtsOn(field, choices.get(field)!, chances[field])),
      ...(front.pages[0]?.isScan && chances.date >= CERTAIN && !part("values").date ? [LOST_DATE] : []),
      ...missed.map((field): Doubt => ({ code: "template-missed", field })),
      ...layout.pages.flatMap(({ number, error }): Doubt[] =>
        error ? [{ code: "unread-page", page: number, text: error }] : [],
      ),
    ],
    ...(restriction && { restriction }),
    ...(own && { fitsTemplate: missed.length === 0 }),
  };
  return { extraction: withAddedFields(extraction, application, front), trace: application?.trace ?? [] };
}

/** A main field for which a class's template has a rule, and yet gave nothing valid. */
function isMissed({ field, hasRule, taught }: Hearing): boolean {
  const isRead = taught.some(({ witness, valid }) => witness === "class" && valid);
  return hasRule && !isRead && isMainField(field);
}

function disputeDoubts(hearing: Hearing): Doubt[] {
  const [text, other] = disputeIn(hearing)?.map(quoteOf) ?? [];
  return text && other ? [{ code: "disputed", field: nameOf(hearing.field), text, other }] : [];
}

const nameOf = (field: Field): string => (field === "creator" ? "creators" : field);

/** Many works print no date and no number. That one has no title or no author is for a person to say, or its class. */
export function mainChances(choices: Map<Field, Choice>, template?: Template): MainChances {
  const chanceIn = (field: Field): number => {
    const { values, confidence } = choices.get(field)!;
    const isExpected = field === "title" || field === "creator" || (template && isInEveryMember(field, template));
    return values.length === 0 && isExpected && !template?.lacks.includes(field)
      ? Math.min(confidence, FOR_A_PERSON)
      : confidence;
  };
  return Object.fromEntries(MAIN_FIELDS.map((field) => [field, chanceIn(field)])) as MainChances;
}

/** A rule says so, unless its record is of one document only, or shows that some were without the field. */
function isInEveryMember(field: Field, { rules, checks }: Template): boolean {
  const check = checks.find((one) => one.field === field);
  const examples = Math.max(2, ...checks.map(({ documents }) => documents));
  return rules.some(({ name }) => name === field) && (!check || check.documents - check.empty === examples);
}

function doubtsOn(field: Field, { values: [value], offered: [offer] }: Choice, chance: number): StoredDoubt[] {
  const name = nameOf(field);
  if (value) return (value.doubts as Doubt[]).map((doubt) => ({ ...doubt, about: name }));
  if (chance >= CERTAIN) return [];
  return [offer ? { code: "left-empty", field: name, text: offer.printed } : { code: "not-found", field: name }];
}
