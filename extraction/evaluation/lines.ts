import type { Layout } from "../layout/model.ts";
import { linesOf } from "../layout/text.ts";
import { placesOf } from "../templates/learning/examples/locate.ts";
import type { Texts } from "../values/model.ts";
import { lineFeatures } from "./line-features.ts";
import { addTallies, NO_TALLY, type Tally } from "./score.ts";
import { decision, trainSvm } from "./svm.ts";

/** A document with what a person verified, and what Recto had read. */
export interface Judged {
  layout: Layout;
  verified: Texts;
  read: Texts;
}

/** By field: how the lines were labelled by Recto, and by the paper's comparison system. */
export type LineScores = Record<string, { recto: Tally; baseline: Tally }>;

const SCORED_FIELDS = ["title", "creator", "date", "identifier", "publisher", "abstract"];
/** Each document is labelled by a machine that was trained on the other folds. */
const FOLDS = 5;

/** Scores by line, as the paper does: a line is right when it carries the field that it was given. */
export function scoreLines({ documents }: { documents: Judged[] }): LineScores {
  const numbers = new Map<string, number>();
  const numberOf = (feature: string): number => {
    if (!numbers.has(feature)) numbers.set(feature, numbers.size);
    return numbers.get(feature)!;
  };
  const all = documents.map((document) => ({
    ...document,
    lines: lineFeatures(document.layout).map((line) => line.map(numberOf)),
  }));
  const scores: LineScores = {};
  for (const field of SCORED_FIELDS) {
    const known = all
      .filter(({ verified }) => verified[field]?.length)
      .map((one) => ({ ...one, truth: linesWith(field, one.verified, one.layout) }));
    if (known.length === 0) continue;
    const machines = Array.from({ length: Math.min(FOLDS, known.length) }, (_, fold) => {
      const training = known.filter((_one, at) => at % FOLDS !== fold);
      return trainSvm(
        training.flatMap(({ lines, truth }) => lines.map((features, at) => ({ features, positive: truth.has(at) }))),
        numbers.size,
      );
    });
    const total = (labelled: (one: (typeof known)[number], at: number) => Set<number>): Tally =>
      known.map((one, at) => tallyOf(labelled(one, at), one.truth)).reduce(addTallies, NO_TALLY);
    scores[field] = {
      recto: total(({ read, layout }) => linesWith(field, read, layout)),
      baseline: total(
        ({ lines }, at) =>
          new Set(lines.flatMap((features, line) => (decision(machines[at % FOLDS]!, features) > 0 ? line : []))),
      ),
    };
  }
  return scores;
}

/** The lines of the first place at which a field's values are printed. */
function linesWith(field: string, values: Texts, layout: Layout): Set<number> {
  const [place] = values[field]?.length ? placesOf(field, values[field], layout.pages.flatMap(linesOf)) : [];
  return new Set(place && Array.from({ length: place.end - place.begin + 1 }, (_, at) => place.begin + at));
}

function tallyOf(labelled: Set<number>, truth: Set<number>): Tally {
  return { right: [...labelled].filter((line) => truth.has(line)).length, given: labelled.size, wanted: truth.size };
}
