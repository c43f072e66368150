import type { Ranked } from "../metadata/choosing/rank.ts";
import { type Hearing, readerEvidence, templateEvidence } from "../metadata/choosing/taught-evidence.ts";
import { readersOwn } from "../metadata/choosing/taught.ts";
import { frontOf } from "../metadata/front.ts";
import { hearAll } from "../metadata/hearing.ts";
import type { Evidence } from "../metadata/models.ts";
import { rankAll } from "../metadata/untaught.ts";
import { textOf } from "../metadata/witnesses/candidate.ts";
import { parseTemplate } from "../templates/language/parse.ts";
import type { Example } from "../templates/learning/examples/example.ts";
import { learn } from "../templates/learning/learn.ts";
import { applyTrusted } from "../templates/running/apply.ts";
import { type Field, MAIN_FIELDS } from "../values/model.ts";
import type { Labelled } from "./document.ts";
import type { CrossFitting } from "./folds.ts";
import { judge } from "./judge.ts";
import { type Question, yesOrNo } from "./question.ts";
import { classesAmong } from "./teachings.ts";
import { rotated } from "./turns.ts";

/** Each class is taught once with each of these numbers of examples, which are taken from it in turn. */
const EXAMPLE_COUNTS = [1, 2, 3, 1, 2, 3, 4, 5, 8];
/** So that no one class decides the weights. */
const MOST_READ = 15;
/** A document is read in many teachings, which are not independent. */
const WEIGHT = 0.3;

/** One document, read with a template that others taught: that of its own class, or of a neighbour. */
export type TaughtReading = Hearing[];

/** Teaches each series as a person would, and reads its other members. No reader has seen the source that it reads. */
export function simulateTeaching(
  documents: Labelled[],
  modelsFor: CrossFitting["modelsFor"],
): Map<Labelled, TaughtReading[]> {
  const readings = new Map(documents.map((document): [Labelled, TaughtReading[]] => [document, []]));
  const rankedIn = (one: Labelled): Map<Field, Ranked[]> => rankAll(frontOf(one.layout), modelsFor(one));
  for (const members of classesAmong(documents)) {
    const neighbours = documents.filter(
      (one) => one.series && one.source === members[0].source && !members.includes(one),
    );
    let next = 0;
    for (const [turn, count] of EXAMPLE_COUNTS.filter((one) => one < members.length).entries()) {
      const inTurn = rotated(members, next);
      const rest = inTurn.slice(count, count + MOST_READ);
      const examples = inTurn.slice(0, count).map((one) => exampleOf(one, rankedIn(one)));
      // The command line may have no uncorrected members to look at.
      const others = turn % 2 === 1 ? rest.map(({ layout }) => layout) : [];
      const template = parseTemplate(learn({ examples, members: others, name: "Series" }, modelsFor(members[0])).xml);
      for (const one of rest) {
        const own = { template, application: applyTrusted(template, one.layout) };
        readings.get(one)!.push(hearAll(frontOf(one.layout), rankedIn(one), { own, near: [] }));
      }
      for (const one of neighbours.slice(next, next + 2))
        readings.get(one)!.push(hearAll(frontOf(one.layout), rankedIn(one), { near: [template] }));
      next += count;
    }
  }
  return readings;
}

/** A review verifies every main field, so one that the labels leave out is filled from the verdicts, if there are any. */
function exampleOf(document: Labelled, ranked: Map<Field, Ranked[]>): Example {
  const { file, layout, values, verdicts } = document;
  const judged = MAIN_FIELDS.filter((field) => !values[field] && verdicts[field]).map((field) => {
    const right = ranked.get(field)?.find(({ candidate }) => judge(candidate, document));
    return [field, right ? [textOf(right.candidate)] : []];
  });
  const main = { title: values.title?.slice(0, 1), identifier: values.identifier?.slice(0, 1) };
  return { name: file, layout, values: { ...values, ...main, ...Object.fromEntries(judged) } };
}

const hearingsIn = (readings: TaughtReading[]): Hearing[] =>
  readings.flat().filter(({ taught, check }) => taught.length > 0 || check);

/** Whether what templates read is right. */
export function templateQuestions(document: Labelled, readings: TaughtReading[]): Question<Evidence>[] {
  return hearingsIn(readings).flatMap((hearing) =>
    hearing.taught.flatMap((taught) => {
      const verdict = judge(taught, document);
      const evidence = templateEvidence(taught, hearing);
      // Only real pages show how often a rule and the reader make the same mistake.
      const isNoLesson = verdict === undefined || (document.isMadeUp && evidence.confirmed && !taught.labelled);
      return isNoLesson ? [] : yesOrNo(evidence, verdict, WEIGHT);
    }),
  );
}

/** Whether the reader is right where no template says the same. */
export function readerQuestions(document: Labelled, readings: TaughtReading[]): Question<Evidence>[] {
  return hearingsIn(readings).flatMap((hearing) =>
    readersOwn(hearing).flatMap((one) => {
      const verdict = judge(one.candidate, document);
      return verdict === undefined ? [] : yesOrNo(readerEvidence(one, hearing), verdict, WEIGHT);
    }),
  );
}
