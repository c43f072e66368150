import { groupBy } from "../lists.ts";
import { calibrated, MANY_ANSWERS, ONE_ANSWER, rank, type Ranked } from "../metadata/choosing/rank.ts";
import { frontOf } from "../metadata/front.ts";
import { LINE_FEATURES } from "../metadata/labeller/line-features.ts";
import {
  labelled,
  labelLines,
  LABELS,
  SECOND_FEATURES,
  unlabelledLines,
  withSurroundings,
} from "../metadata/labeller/lines.ts";
import { unlabelledWords, WORD_FEATURES } from "../metadata/labeller/words.ts";
import type { Evidence, Model } from "../metadata/models.ts";
import { gatherCandidates } from "../metadata/witnesses/gather.ts";
import { remembered } from "../remembered.ts";
import type { Field } from "../values/model.ts";
import { boost, type Boosting } from "./boost.ts";
import { calibrationQuestions, choiceQuestions, recordQuestion } from "./chooser-lessons.ts";
import type { Labelled } from "./document.ts";
import { CrossFitting } from "./folds.ts";
import { lineQuestions, wordQuestions } from "./labeller-lessons.ts";
import { inColumns, type Question } from "./question.ts";
import { regress } from "./regress.ts";
import { readerQuestions, simulateTeaching, templateQuestions } from "./taught-lessons.ts";

export const FOLDS = 4;
const LABELLING: Boosting = { trees: 200, depth: 6, rate: 0.1, featureShare: 0.15 };
const CHOOSING: Boosting = { trees: 300, depth: 3, rate: 0.05, featureShare: 0.3 };

export type ReportStep = (step: string) => void;

/**
 * Fits all of the reader's models, in the order in which each builds on the last. The same documents give the same models.
 * `onlyTaught` are series that the reader must not learn to read by itself.
 */
export function train(documents: Labelled[], onlyTaught: Labelled[], report: ReportStep): CrossFitting {
  const fitting = new CrossFitting(documents, FOLDS);
  trainLabeller(fitting, report);
  trainChoosers(fitting, report);
  fitting.add(onlyTaught);
  trainTeaching(fitting, report);
  return fitting;
}

function trainLabeller(fitting: CrossFitting, report: ReportStep): void {
  const trees =
    (features: string[]) =>
    (questions: Question[]): Model =>
      boost(features, questions, LABELLING);
  const first = (document: Labelled): ReturnType<typeof unlabelledLines> => unlabelledLines(frontOf(document.layout));
  const second = remembered((document: Labelled) =>
    withSurroundings(labelled(first(document), fitting.modelsFor(document), "first")),
  );
  report("Labelling lines");
  for (const label of LABELS)
    fitting.fit(`line-${label}-first`, (one) => lineQuestions(one, first(one), label), trees(LINE_FEATURES));
  report("Labelling lines among their neighbours");
  for (const label of LABELS)
    fitting.fit(`line-${label}-second`, (one) => lineQuestions(one, second(one), label), trees(SECOND_FEATURES));

  report("Labelling words");
  const words = remembered((document: Labelled) => {
    const front = frontOf(document.layout);
    return wordQuestions(document, unlabelledWords(labelLines(front, fitting.modelsFor(document)), front));
  });
  fitting.fit("word-in-name", (one) => words(one).inName, trees(WORD_FEATURES));
  fitting.fit("word-begins-name", (one) => words(one).begins, trees(WORD_FEATURES));
}

const named =
  (fitter: (features: string[], questions: Question[]) => Model) =>
  (given: Question<Evidence>[]): Model => {
    const { features, questions } = inColumns(given);
    return fitter(features, questions);
  };
const choosing = named((features, questions) => boost(features, questions, CHOOSING));

function trainChoosers(fitting: CrossFitting, report: ReportStep): void {
  const candidatesIn = remembered((document: Labelled) =>
    groupBy(gatherCandidates(frontOf(document.layout), fitting.modelsFor(document)), ({ field }) => field),
  );
  const ranked = new Map(fitting.documents.map((document) => [document, new Map<Field, Ranked[]>()]));
  for (const field of [...ONE_ANSWER, ...MANY_ANSWERS]) {
    report(`Choosing the ${field}`);
    const own = (document: Labelled): Parameters<typeof rank>[1] => candidatesIn(document).get(field) ?? [];
    fitting.fit(`choose-${field}`, (one) => choiceQuestions(one, field, own(one)), choosing);
    const raw = remembered((one: Labelled) => rank(field, own(one), frontOf(one.layout), fitting.modelsFor(one)));
    // Made-up pages teach what evidence means, but only real ones show how often it misleads.
    const hasReal = fitting.documents.some(
      (one) => !one.isMadeUp && calibrationQuestions(one, field, raw(one)).length > 0,
    );
    fitting.fit(
      `calibrate-${field}`,
      (one) => (one.isMadeUp && hasReal ? [] : calibrationQuestions(one, field, raw(one))),
      named(regress),
    );
    for (const [document, fields] of ranked)
      fields.set(field, calibrated(field, raw(document), fitting.modelsFor(document)));
  }

  report("The confidence of a record");
  fitting.fit("record", (one) => (one.isMadeUp ? [] : [recordQuestion(one, ranked.get(one)!)]), named(regress));
}

function trainTeaching(fitting: CrossFitting, report: ReportStep): void {
  report("Teaching classes");
  const taught = simulateTeaching(fitting.documents, (one) => fitting.modelsFor(one));
  fitting.fit("class-template", (one) => templateQuestions(one, taught.get(one)!), named(regress));
  fitting.fit("class-reader", (one) => readerQuestions(one, taught.get(one)!), named(regress));
}
