import { zip } from "es-toolkit";
import { groupBy } from "../lists.ts";
import type { Model, Models } from "../metadata/models.ts";
import type { Labelled } from "./document.ts";
import type { Question } from "./question.ts";

/** Parts the documents into folds of about one size, each source whole. The largest sources are dealt first. */
function dealFolds(documents: Labelled[], count: number): Labelled[][] {
  const folds = Array.from({ length: count }, (): Labelled[] => []);
  const sources = [...groupBy(documents, ({ source }) => source)];
  for (const [, members] of sources.sort(([a, these], [b, those]) => those.length - these.length || (a < b ? -1 : 1))) {
    folds.reduce((smallest, fold) => (fold.length < smallest.length ? fold : smallest)).push(...members);
  }
  return folds;
}

/** A source of this many documents counts one for one. Those of a larger one count for less each. */
const USUAL_SOURCE = 30;

/**
 * Fits each model once on all documents, and once without each fold. What a later model learns from an earlier one
 * then always comes from a source that the earlier one never saw, as it will in use.
 */
export class CrossFitting {
  readonly models: Models = {};
  readonly documents: Labelled[];
  readonly #folds: { documents: Set<Labelled>; models: Models }[];

  constructor(documents: Labelled[], foldCount: number) {
    this.documents = [...documents];
    this.#folds = dealFolds(documents, foldCount).map((fold) => ({ documents: new Set(fold), models: {} }));
  }

  /** The models so far that never saw a document's source. */
  modelsFor(document: Labelled): Models {
    return this.#folds.find(({ documents }) => documents.has(document))!.models;
  }

  /** Takes in documents for the models that are still to be fitted. Those that exist never saw them. */
  add(documents: Labelled[]): void {
    this.documents.push(...documents);
    for (const [fold, dealt] of zip(this.#folds, dealFolds(documents, this.#folds.length)))
      for (const document of dealt) fold.documents.add(document);
  }

  fit<Row>(
    name: string,
    ask: (document: Labelled) => Question<Row>[],
    fitter: (questions: Question<Row>[]) => Model,
  ): void {
    const sources = groupBy(this.documents, ({ source }) => source);
    const lessons = this.documents.map((document) => {
      const share = Math.min(1, Math.sqrt(USUAL_SOURCE / sources.get(document.source)!.length));
      return { document, questions: ask(document).map((one) => ({ ...one, weight: one.weight * share })) };
    });
    this.models[name] = fitter(lessons.flatMap(({ questions }) => questions));
    for (const fold of this.#folds) {
      fold.models[name] = fitter(
        lessons.flatMap(({ document, questions }) => (fold.documents.has(document) ? [] : questions)),
      );
    }
  }
}
