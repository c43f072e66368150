import { isDeepStrictEqual } from "node:util";
import type { Layout } from "../layout/model.ts";
import { groupBy, shareOf } from "../lists.ts";
import { extract, type ExtractRequest } from "../metadata/extract.ts";
import { frontOf } from "../metadata/front.ts";
import { fromTemplate } from "../metadata/witnesses/templates.ts";
import { loadTemplate } from "../templates/language/parse.ts";
import { type Example, isReproduced } from "../templates/learning/examples/example.ts";
import { placesOf } from "../templates/learning/examples/locate.ts";
import { ORDERS } from "../templates/model.ts";
import { applyTemplate } from "../templates/running/apply.ts";
import { sequenceOf } from "../templates/running/sequence.ts";
import { isMainField, type Texts } from "../values/model.ts";
import { textsOf } from "../values/text.ts";

/** A verified field that speaks against using a template. */
export interface Objection {
  /** Its rule misreads an example that it was learned from, or it harms a field that came out right without it. */
  code: "misreads" | "harms";
  /** Its place among the examples. */
  example: number;
  field: string;
  read: string[];
  verified: string[];
}

export interface TemplateTrialRequest {
  examples: Example[];
  /** How many of them, from the first, the template was learned from. */
  learnedFrom: number;
  template: string;
  /** The template that it would replace, if there is one. */
  rival?: string;
}

export interface TemplateTrial {
  /** The share of the examples' fields that come out right with it. */
  score: number;
  /** Misreadings first. */
  objections: Objection[];
}

/** How one verified field comes out with a template. */
interface FieldVerdict {
  field: string;
  isRight: boolean;
  /** It comes out right now, and came out wrong before, or right only in spite of a rule. */
  isGain: boolean;
  /** It came out right before, and wrong now. */
  isLoss: boolean;
  objection?: Objection;
}

/** So many records that come out right show that one which objects is the odd one. */
const RIGHT_FOR_EACH_ODD = 3;
/** And so many, if it is a value that is lost with nothing gained in its field. */
const RIGHT_FOR_A_LOSS = 8;

/** Tries a template on verified records. Each field is judged alone, so gains in one never make up for harm in another. */
export function tryTemplate({ examples, learnedFrom, template, rival }: TemplateTrialRequest): TemplateTrial {
  const verdicts = examples.flatMap((example, at) => verdictsOn(example, at, at < learnedFrom, template, rival));
  const objections = [...groupBy(verdicts, ({ field }) => field).values()]
    .filter((ofField) => !isOutvoted(ofField))
    .flatMap((ofField) => ofField.flatMap(({ objection }) => objection ?? []));
  return {
    score: shareOf(verdicts, ({ isRight }) => isRight),
    objections: objections.sort((a, b) => Number(a.code === "harms") - Number(b.code === "harms")),
  };
}

function verdictsOn(
  { layout, values }: Example,
  example: number,
  wasLearnedFrom: boolean,
  template: string,
  rival: string | undefined,
): FieldVerdict[] {
  const outcome = outcomeOf({ layout, template });
  const earlier = outcomeOf({ layout, template: rival });
  const byRules = readByRules(template, layout);
  const byRival = rival ? readByRules(rival, layout) : {};
  return Object.entries(values).map(([field, verified = []]): FieldVerdict => {
    const read = outcome[field] ?? [];
    const ruled = byRules[field] ?? [];
    const isRight = isReproduced(field, read, verified);
    const wasRight = isReproduced(field, earlier[field] ?? [], verified);
    const misreads = (texts: string[] = []): boolean => texts.length > 0 && !isReproduced(field, texts, verified);
    const isGain = isRight && (!wasRight || (misreads(byRival[field]) && !misreads(ruled)));
    // A side field that is only offered now publishes nothing wrong, and is no reason to stop learning the main ones.
    const isWithheld = read.length === 0 && !isMainField(field);
    const verdict = { field, isRight, isGain, isLoss: wasRight && !isRight && !isWithheld };
    // A person stated the constant, and a record that says otherwise keeps its own value.
    const rules = loadTemplate(template).rules.filter(({ name }) => name === field);
    if (rules.some(({ constant }) => constant !== undefined)) return verdict;
    // Learning saw this example, and found that a rule for it would do the rest of the class more harm than good.
    if (wasLearnedFrom && rules.length === 0) return verdict;
    // To hold back a rule that reads what the live one reads would only keep the live one's better record in use.
    if (ruled.length > 0 && isDeepStrictEqual(ruled, byRival[field])) return verdict;
    // Where the field is empty, a rule may meet other text. That does no harm unless it is believed.
    const isReadable = (): boolean => (verified.length > 0 ? isPrinted(field, verified, layout) : !isRight);
    if (wasLearnedFrom && misreads(ruled) && isReadable())
      return { ...verdict, objection: { code: "misreads", example, field, read: ruled, verified } };
    return verdict.isLoss ? { ...verdict, objection: { code: "harms", example, field, read, verified } } : verdict;
  });
}

/** A typo, or an approval in haste, must not keep a class from learning for ever. */
function isOutvoted(ofField: FieldVerdict[]): boolean {
  const objecting = ofField.filter(({ objection }) => objection);
  const right = ofField.filter(({ isRight, objection }) => isRight && !objection).length;
  if (right < RIGHT_FOR_EACH_ODD * objecting.length) return false;
  const losses = objecting.filter(({ isLoss }) => isLoss).length;
  const gains = ofField.filter(({ isGain }) => isGain).length;
  return losses === 0 || gains > losses || (losses === 1 && right >= RIGHT_FOR_A_LOSS);
}

/** No rule can be blamed for missing a value that is not there. */
function isPrinted(field: string, values: string[], { pages }: Layout): boolean {
  return pages.some((page) =>
    ORDERS.some((order) => {
      const lines = sequenceOf(page, order).entries.map(({ line }) => line);
      return placesOf(field, values, lines).length > 0;
    }),
  );
}

function outcomeOf(request: ExtractRequest): Texts {
  const fields = Object.entries(extract(request).values);
  return Object.fromEntries(fields.map(([field, values = []]) => [field, textsOf(values)]));
}

/** What the template itself reads, whatever the reader then makes of it. */
function readByRules(xml: string, layout: Layout): Texts {
  const read: Texts = {};
  for (const { field, readings } of fromTemplate(applyTemplate(loadTemplate(xml), layout), "class", frontOf(layout)))
    read[field] = [...(read[field] ?? []), ...textsOf(readings)];
  return read;
}
