import type { Layout } from "../layout/model.ts";
import { linesOf } from "../layout/text.ts";
import { groupBy } from "../lists.ts";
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
    const number = numbers.get(feature) ?? numbers.size;
    numbers.set(feature, number);
    return number;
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
    const byBaseline = [...groupBy(known, (one) => known.indexOf(one) % FOLDS).values()].flatMap((fold) => {
      const samples = known
        .filter((one) => !fold.includes(one))
        .flatMap(({ lines, truth }) => lines.map((features, at) => ({ features, positive: truth.has(at) })));
      const machine = trainSvm(samples, numbers.size);
      return fold.map(({ lines, truth }) =>
        tallyOf(new Set(lines.flatMap((features, line) => (decision(machine, features) > 0 ? line : []))), truth),
      );
    });
    const byRecto = known.map(({ read, layout, truth }) => tallyOf(linesWith(field, read, layout), truth));
    scores[field] = { recto: byRecto.reduce(addTallies, NO_TALLY), baseline: byBaseline.reduce(addTallies, NO_TALLY) };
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
