import { isNonEmpty, type NonEmpty } from "../../../common/non-empty.ts";
import type { Layout, Line } from "../../layout/model.ts";
import { kindOf } from "../../layout/page-kind.ts";
import { pageOf } from "../../layout/text.ts";
import { groupBy, meanOf } from "../../lists.ts";
import { ramp } from "../../numbers.ts";
import type { Template, Trust } from "../../templates/model.ts";
import { type Application, applyTrusted, type Match } from "../../templates/running/apply.ts";
import { shippedTemplates } from "../../templates/shipped.ts";
import { type ReadingContext, readValues, type ParsedValue } from "../../values/house-form.ts";
import { type Field, SINGLE_FIELDS } from "../../values/model.ts";
import { PLAUSIBLE, plausibility } from "../../values/plausibility.ts";
import { foldWords } from "../../values/text.ts";
import { likeliestSlip } from "../choosing/misreading.ts";
import type { Front } from "../front.ts";
import { roleOf } from "../roles.ts";
import { type Candidate, placedAmong, type PlacedReading, type Witness } from "./candidate.ts";
import { leavesOutALine } from "./left-out.ts";

/** What a template read for a field. */
export interface TemplateCandidate extends Candidate {
  trust: Trust;
  constant: boolean;
  labelled: boolean;
  /** It may be only a part of the value. */
  isPartial: boolean;
  /** OCR was unsure of one of its words. */
  mayBeMisread: boolean;
  /** It is not the first of the numbers that were read. */
  isFurther: boolean;
  /** A title that took in a heading, a date or a number. */
  overshoots: boolean;
  /** How much it looks like a value of its field, from 0 to 1, and whether that is enough. */
  validity: number;
  valid: boolean;
}

const VALID = 0.6;

/** What a template read, validated: one candidate for a field, or one for each identifier. */
export function fromTemplate({ fits, matches }: Application, witness: Witness, front: Front): TemplateCandidate[] {
  if (!fits) return [];
  return [...groupBy(matches, ({ field }) => field as Field)].flatMap(([field, own]) => {
    const lines = [...new Set(own.flatMap((match) => match.lines))];
    const unplaced = own.flatMap((match) => readingsOf(match, front.context));
    if (!isNonEmpty(unplaced)) return [];
    const readings = placedAmong(lines, unplaced);
    const { origin, trust, labelled } = own[0];
    const constant = own.every((match) => match.constant);
    const groups: NonEmpty<PlacedReading>[] = field === "identifier" ? readings.map((one) => [one]) : [readings];
    return groups.map((group, place): TemplateCandidate => {
      const kept: NonEmpty<PlacedReading> = SINGLE_FIELDS.has(field) ? [group[0]] : group;
      const validity = constant ? 1 : validityOf(field, kept);
      const overshoots = field === "title" && hasOvershot(lines);
      const candidate: Candidate = {
        field,
        witness,
        readings: kept,
        page: pageOf(front.layout, origin.page ?? 0),
        lines,
        rule: origin.rule,
        evidence: { "for: valid for its template": validity, "against: overshoots": Number(overshoots), place },
        doubts: validity < 0.9 || overshoots ? [{ code: "unlike-its-field", field }] : [],
      };
      return {
        ...candidate,
        mayBeMisread: likeliestSlip(candidate, front) !== undefined,
        trust,
        constant,
        labelled,
        isPartial: leavesOutALine(field, lines, front),
        isFurther: place > 0,
        overshoots,
        validity,
        valid: validity > VALID,
      };
    });
  });
}

function readingsOf({ field, text, printed, qualifiers }: Match, context: ReadingContext): PlacedReading[] {
  const readings = readValues(field, text, context).map((reading) => ({ ...reading, qualifiers }));
  return readings.length === 1 && text !== printed ? readings.map((reading) => ({ ...reading, printed })) : readings;
}

/** A title whose run took in a heading, a date or a number has overshot. */
function hasOvershot(lines: Line[]): boolean {
  const roles = lines.map((line) => roleOf({ ...line, folded: foldWords(line.text) }));
  return lines.length > 1 && roles.some((role) => ["heading", "by", "contact", "date", "identifier"].includes(role));
}

/** From 0 to 1. One odd name among good ones is enough to doubt a list. */
function validityOf(field: Field, readings: ParsedValue[]): number {
  const scores = readings.map(({ text }) => ramp(plausibility(field, text), 0.1, PLAUSIBLE + 0.05));
  return (Math.min(...scores) + meanOf(scores, Number)) / 2;
}

/** What the first published form that fits reads. */
export function fromShipped(front: Front): Candidate[] {
  const { layout } = front;
  const { forms, headers } = shippedTemplates();
  const formPages = { ...layout, pages: layout.pages.filter((page) => kindOf(page) === "form") };
  const titlePage = { ...layout, pages: layout.pages.filter((page) => page.number === layout.titlePage) };
  const firstFitting = (templates: Template[], within: Layout): Candidate[] => {
    for (const template of templates) {
      const application = applyTrusted(template, within);
      if (application.fits) return fromTemplate(application, "form", front);
    }
    return [];
  };
  return [...firstFitting(forms, formPages).flatMap(withIssuer), ...firstFitting(headers, titlePage)];
}

/** A form names who did the work and who paid. Either may have issued the report, so the cover decides. */
function withIssuer(candidate: Candidate): Candidate[] {
  if (candidate.field !== "affiliation") return [candidate];
  return [candidate, { ...candidate, field: "publisher", evidence: { ...candidate.evidence, "did the work": 1 } }];
}
