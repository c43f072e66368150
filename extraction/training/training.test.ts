import { statSync, readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { seededRandom } from "../../samples/random.ts";
import { extract } from "../metadata/extract.ts";
import { LINE_FEATURES } from "../metadata/labeller/line-features.ts";
import { SECOND_FEATURES } from "../metadata/labeller/lines.ts";
import { WORD_FEATURES } from "../metadata/labeller/words.ts";
import { chanceOf, MODELS_FOLDER, scoreRow, shippedModels } from "../metadata/models.ts";
import { boost } from "./boost.ts";
import { joinedSources } from "./folder.ts";
import { CrossFitting } from "./folds.ts";
import { judge } from "./judge.ts";
import { madeUpDocuments } from "./made-up/documents.ts";
import { madeUpSeries } from "./made-up/series.ts";
import { yesOrNo } from "./question.ts";
import { regress } from "./regress.ts";
import { train } from "./train.ts";

const SETTINGS = { trees: 80, depth: 3, rate: 0.2, featureShare: 1 };
const drawn = (count, draw) => {
  const { between } = seededRandom(7);
  return Array.from({ length: count }, () => draw(() => between(0, 1)));
};

describe("boosted trees", () => {
  test("learn a choice among rivals, and when none of them is right", () => {
    const questions = drawn(600, (random) => {
      const rows = [[random()], [random()], [random()]];
      const largest = Math.max(...rows.flat());
      return { rows, right: rows.map(([size]) => size === largest && size > 0.6), weight: 1 };
    });
    const model = boost(["size"], questions, SETTINGS);
    const [small, fair, large] = [0.3, 0.7, 0.95].map((size) => scoreRow(model, [size]));
    expect([small < -2, fair > 0, large > fair + 1]).toEqual([true, true, true]);
  });

  test("never let a clue in favour lower a score, whatever the data says", () => {
    const questions = drawn(600, (random) => {
      const value = random();
      return yesOrNo([value], value > 0.3 && value < 0.7);
    });
    const scoresWith = (name) => [0.1, 0.5, 0.9].map((value) => scoreRow(boost([name], questions, SETTINGS), [value]));
    const [free, held] = [scoresWith("size"), scoresWith("for: size")];
    expect([free[2] < free[1], held[0] < held[1], held[2] >= held[1]]).toEqual([true, true, true]);
  });
});

test("regression finds the chances that made its data", () => {
  const questions = drawn(4000, (random) => {
    const value = 4 * random() - 2;
    return yesOrNo([value], random() < chanceOf(1.5 * value + 0.5));
  });
  const { base, weights } = regress(["value"], questions);
  expect([base, weights[0]].map((weight) => Math.round(2 * weight) / 2)).toEqual([0.5, 1.5]);
});

test("sources that share a repository are one, and one-offs join none", () => {
  const entries = [
    ["a/1", "x"],
    ["b/1", "x"],
    ["b/2", "y"],
    ["c/1", "z"],
    ["misc/1", "y"],
    ["misc/2", "z"],
  ];
  const [a, b1, b2, c, ofY, ofZ] = joinedSources(entries.map(([file, repo]) => ({ file, source: { repo } })));
  expect([new Set([a, b1, b2, ofY]).size, c === ofZ, a === c]).toEqual([1, true, false]);
});

test("no document is read by a model that saw its source", () => {
  const documents = Array.from({ length: 40 }, (_, at) => ({ source: `source ${at % 7}` }));
  const fitting = new CrossFitting(documents, 3);
  fitting.fit(
    "seen",
    ({ source }) => [yesOrNo(source, true)],
    (questions) => ({ features: questions.flatMap(({ rows }) => rows) }),
  );
  const seenFor = (document) => new Set(fitting.modelsFor(document).seen.features);
  expect(documents.filter((document) => seenFor(document).has(document.source) || seenFor(document).size < 4)).toEqual(
    [],
  );
});

test("a field without a label is unknown, and one that is labelled empty is not printed", () => {
  const date = { field: "date", doubts: [], readings: [{ text: "1996-03" }] };
  const verdicts = [{}, { date: [] }, { date: ["1996"] }, { date: ["1996-04"] }].map((values) =>
    judge(date, { values, verdicts: {} }),
  );
  expect(verdicts).toEqual([undefined, false, true, false]);
});

const trainedOn = (count) => train(madeUpDocuments(count), madeUpSeries("codedColumn", 1, 6), () => {}).models;

test("training is seeded, and gives every model that the reader needs", () => {
  const first = trainedOn(24);
  expect(JSON.stringify(trainedOn(24))).toBe(JSON.stringify(first));
  expect(Object.keys(first).toSorted()).toEqual(Object.keys(shippedModels()).toSorted());
  const unseen = madeUpDocuments(44).slice(24);
  const found = unseen.filter((one) =>
    judge({ field: "title", readings: extract(one, first).values.title ?? [] }, one),
  );
  expect(found.length).toBeGreaterThan(unseen.length / 2);
});

describe("the shipped models", () => {
  test("were trained on the labeller's present features", () => {
    const features = (name) => shippedModels()[name].features;
    expect(["line-title-first", "line-byline-second", "word-in-name"].map(features)).toEqual([
      LINE_FEATURES,
      SECOND_FEATURES,
      WORD_FEATURES,
    ]);
  });

  test("take less than 5 MB", () => {
    const bytes = readdirSync(MODELS_FOLDER).reduce((sum, file) => sum + statSync(`${MODELS_FOLDER}/${file}`).size, 0);
    expect(bytes).toBeLessThan(5e6);
  });
});
