import { type Candidate, originOf, type PlacedReading, type Proposer } from "../general/candidate.ts";
import { roleOf } from "../general/roles.ts";
import type { Layout, Line } from "../layout/model.ts";
import { pageOf } from "../layout/text.ts";
import { meanOf } from "../lists.ts";
import { ramp } from "../numbers.ts";
import type { Application, Match } from "../templates/apply.ts";
import type { Trust } from "../templates/model.ts";
import { type Context, readValues } from "../values/house-form.ts";
import { type Field, SINGLE_FIELDS } from "../values/model.ts";
import { PLAUSIBLE, plausibility } from "../values/plausibility.ts";
import { foldWords } from "../values/text.ts";

export type TemplateProposer = Extract<Proposer, "class" | "near class" | "form" | "kind">;

/** The score of a value that passes validation, by whose template read it. */
const SCORES: Record<TemplateProposer, number> = { class: 4.5, form: 3, "near class": 0.5, kind: -1 };
/** What a class's rule gives up of that. */
const MODESTY: Record<Trust, number> = { full: 0, high: 1.5, low: 3.5 };
/** What a value loses when it looks nothing like its field. */
const INVALID = 8;
const VALID = 0.6;

/** What a template read, validated: one candidate for a field, or one for each identifier. */
export function fromTemplate(
  { fits, matches }: Application,
  proposer: TemplateProposer,
  layout: Layout,
  context: Context,
): Candidate[] {
  if (!fits) return [];
  return [...new Set(matches.map(({ field }) => field as Field))].flatMap((field) => {
    const own = matches.filter((match) => match.field === field);
    const readings = own.flatMap((match) => readingsOf(match, layout, context));
    const page = pageOf(layout, own[0]?.origin.page ?? 0);
    const lines = own.flatMap((match) => match.lines);
    const trust = own[0]?.trust ?? "full";
    const groups = field === "identifier" ? readings.map((one) => [one]) : [readings];
    return groups
      .filter((group) => group.length > 0)
      .map((group, place): Candidate => {
        const kept = SINGLE_FIELDS.has(field) ? group.slice(0, 1) : group;
        const validity = own.every((match) => match.constant)
          ? 1
          : validityOf(field, kept) * (field === "title" ? purityOf(lines) : 1);
        return {
          field,
          proposer,
          readings: kept,
          score:
            SCORES[proposer] - (proposer === "class" ? MODESTY[trust] : 0) - INVALID * (1 - validity) - 0.1 * place,
          doubts: validity < 0.9 ? [`It does not look like the ${field} that its template expects.`] : [],
          overrules: proposer === "class" && validity > VALID && trust === "full",
          valid: validity > VALID,
          page,
          lines,
        };
      });
  });
}

function readingsOf(
  { field, text, printed, lines, origin, constant }: Match,
  layout: Layout,
  context: Context,
): PlacedReading[] {
  const page = pageOf(layout, origin.page ?? 0);
  const readings = readValues(field, text, context);
  return readings.map((reading) => ({
    text: reading.text,
    printed: readings.length === 1 && text !== printed ? printed : reading.printed,
    origin: page && !constant ? originOf(reading.printed, lines, page, origin.rule) : origin,
  }));
}

/** A title whose run took in a heading, a date or a number has overshot. */
function purityOf(lines: Line[]): number {
  const roles = lines.map((line) => roleOf({ ...line, folded: foldWords(line.text) }));
  return lines.length > 1 && roles.some((role) => ["heading", "by", "contact", "date", "identifier"].includes(role))
    ? 0.65
    : 1;
}

/** From 0 to 1. One odd name among good ones is enough to doubt a list. */
function validityOf(field: Field, readings: PlacedReading[]): number {
  const scores = readings.map(({ text }) => ramp(plausibility(field, text), 0.1, PLAUSIBLE + 0.05));
  return (Math.min(...scores) + meanOf(scores, Number)) / 2;
}
