import { groupBy, meanOf, shareOf } from "../../lists.ts";
import type { Evidence as Findings } from "../../metadata/models.ts";
import { type Clues, examine } from "../../metadata/witnesses/clues.ts";
import { median } from "../../numbers.ts";
import { isUsual } from "../../ontologies/measure.ts";
import type { ObjectSet } from "../../ontologies/model.ts";
import { remembered } from "../../remembered.ts";
import { lengthOf } from "../../spans.ts";
import type { Assigned } from "../draft.ts";
import type { Rearranged } from "../repairs/rearrange.ts";
import { explainedShare, nameLikeness, titleOf } from "./facts.ts";

interface Fitted {
  record: Assigned;
  reading: Rearranged;
  /** The chance that the page is of the ontology. */
  fit: number;
}

/** What the page's records are usually like. */
const usualIn = remembered(({ records, gauge: { evidence } }: Rearranged) => ({
  length: median(records.map(({ draft }) => lengthOf(draft.span))),
  fields: evidence.ontology.fields.filter(
    (field): boolean => shareOf(records, ({ values }) => values.some((match) => match.field === field)) > 0.7,
  ),
  titles: groupBy(records, ({ values }) => titleOf(values, evidence.ontology)),
}));

const has = ({ record }: Fitted, field: ObjectSet): boolean => record.values.some((match) => match.field === field);

const CLUES: Clues<Fitted> = {
  for: {
    "the page fits the ontology": ({ fit }) => Math.min(1, fit / 0.5),
    "it has the fields that the others have": (subject) => {
      const { fields } = usualIn(subject.reading);
      return 1 - shareOf(fields, (field) => !has(subject, field));
    },
    "it has the fields that the ontology expects": (subject) => {
      const { measure, evidence } = subject.reading.gauge;
      return measure.completeness(evidence.ontology.fields.map((field) => Number(has(subject, field))));
    },
    "its usual values match surely": ({ record }) =>
      Math.min(1, ...record.values.filter(({ field }) => isUsual(field)).map(({ weight }) => weight / 0.8)),
    "its values match surely": ({ record }) => meanOf(record.values, ({ weight }) => Math.min(1, weight / 0.8)),
    "its values explain its text": ({ record }) => explainedShare(record) ** 0.5,
    "its names are like people's": ({ record }) => nameLikeness(record.values),
    "its title is its own": ({ record, reading }) => {
      const same = usualIn(reading).titles.get(titleOf(record.values, reading.gauge.evidence.ontology))!;
      return 1 - (same.length - 1) / reading.records.length;
    },
    "it is as long as the others": ({ record, reading }) => {
      const ratio = lengthOf(record.draft.span) / usualIn(reading).length;
      return Math.min(1, 2 * ratio, 2 / ratio);
    },
    "it holds one record's values": ({ record, reading: { gauge } }) =>
      1 / gauge.measure.crowding(gauge.evidence.vector(record.draft.span)),
    "it was neither divided nor merged": ({ record }) =>
      !record.draft.repairs.some(({ kind }) => kind === "divided" || kind === "merged"),
  },
};

/** What speaks for a record's being one, with no wrong value. */
export const recordFindings = (subject: Fitted): Findings => examine(subject, CLUES).evidence;
