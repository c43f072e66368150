import { groupBy } from "../lists.ts";
import type { Ranked } from "../metadata/choosing/rank.ts";
import { taughtEvidence } from "../metadata/choosing/taught.ts";
import { fromNearClass } from "../metadata/extract.ts";
import { frontOf } from "../metadata/front.ts";
import type { Evidence, Models } from "../metadata/models.ts";
import { fromTemplate, type TemplateCandidate } from "../metadata/witnesses/templates.ts";
import { learn } from "../teaching/learn.ts";
import { applyTrusted } from "../templates/apply.ts";
import { loadTemplate } from "../templates/parse.ts";
import type { Field } from "../values/model.ts";
import type { Labelled } from "./document.ts";
import { judge } from "./judge.ts";
import { type Question, yesOrNo } from "./question.ts";

const SMALLEST_CLASS = 6;
/** Each class is taught once with each of these numbers of examples, which are taken from it in turn. */
const EXAMPLE_COUNTS = [1, 2, 3, 3];
/** So that no one class decides the weights. */
const MOST_READ = 15;

export interface Reader {
  /** Those that never saw the document's source. */
  modelsFor(document: Labelled): Models;
  rankedIn(document: Labelled): Map<Field, Ranked[]>;
}

/** Teaches each series as a person would, and asks of what its template reads in the other members whether it is right. */
export function taughtQuestions(documents: Labelled[], reader: Reader): Map<Labelled, Question<Evidence>[]> {
  const questions = new Map(documents.map((document): [Labelled, Question<Evidence>[]] => [document, []]));
  const ask = (document: Labelled, candidates: TemplateCandidate[]): void => {
    for (const candidate of candidates) {
      const verdict = candidate.evidence.place === 0 ? judge(candidate, document) : undefined;
      const evidence = taughtEvidence(candidate, reader.rankedIn(document).get(candidate.field) ?? []);
      if (verdict !== undefined) questions.get(document)!.push(yesOrNo(evidence, verdict));
    }
  };
  const classes = groupBy(
    documents.filter(({ series }) => series),
    ({ source, series }) => `${source} ${series}`,
  );
  for (const members of [...classes.values()].filter(({ length }) => length >= SMALLEST_CLASS)) {
    const neighbours = documents.filter(
      (one) => one.source === members[0]!.source && one.series && !members.includes(one),
    );
    let next = 0;
    for (const count of EXAMPLE_COUNTS) {
      const shown = Array.from({ length: count }, () => members[next++ % members.length]!);
      const examples = shown.map(({ file, layout, values }) => ({
        name: file,
        layout,
        values: { ...values, title: values.title?.slice(0, 1) },
      }));
      const template = loadTemplate(learn({ examples, name: "Series" }, reader.modelsFor(shown[0]!)).xml);
      for (const member of members.filter((one) => !shown.includes(one)).slice(0, MOST_READ)) {
        ask(member, fromTemplate(applyTrusted(template, member.layout), "class", frontOf(member.layout)));
      }
      for (const neighbour of neighbours.slice(next, next + 3))
        ask(neighbour, fromNearClass(template, frontOf(neighbour.layout)));
    }
  }
  return questions;
}
