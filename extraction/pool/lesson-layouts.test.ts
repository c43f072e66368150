import { expect, test } from "vitest";
import { learn } from "../templates/learning/learn.ts";
import { madeUpSeries } from "../training/made-up/series.ts";
import { exampleOf } from "../training/teachings.ts";
import { keptLayout } from "./lesson-layouts.ts";
import { tasks } from "./tasks.ts";

const issues = madeUpSeries("labelledRows", 300, 4);
const afresh = (value) => JSON.parse(JSON.stringify(value));

test("only a layout that is equal in everything is taken for a kept one", () => {
  const first = keptLayout(afresh(issues[0].layout));
  expect(keptLayout(afresh(first))).toBe(first);
  expect(keptLayout({ ...afresh(first), titlePage: 2 }).titlePage).toBe(2);
});

test("earlier lessons leave no trace in later ones", async () => {
  const members = issues.slice(2).map(({ layout }) => layout);
  const right = issues.slice(0, 2).map(exampleOf);
  const mistaken = right.map(({ layout, values }) => ({ layout, values: { title: values.identifier } }));
  for (const examples of [mistaken, right]) {
    const { xml } = await tasks.learnAndTry(afresh({ examples, members, learnedFrom: 2 }));
    expect(xml).toBe(learn(afresh({ examples, members })).xml);
  }
});
