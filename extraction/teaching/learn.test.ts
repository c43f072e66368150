import { expect, test } from "vitest";
import { block, layout, page } from "../layout/testing/pages.ts";
import { extract } from "../metadata/extract.ts";
import { learn } from "./learn.ts";

const report = (title) =>
  layout([
    page([
      block(title, { top: 200, size: 22 }),
      block("Ada Quill and Tam Brindle", { top: 300, size: 12 }),
      block("A thesis submitted for the degree of Doctor of Philosophy", { top: 450, size: 12 }),
      block("Supervisor: Nora Harris", { top: 650, size: 12 }),
    ]),
  ]);
const readAfter = (...corrections) => {
  const examples = corrections.map((values, at) => ({ name: `${at}`, layout: report(`Tides of Bay ${at}`), values }));
  return extract({ layout: report("Sands of the Lower Estuary"), template: learn({ examples }).xml });
};

test("a field that was cleared stays empty in the rest of the class, until someone fills it", () => {
  expect(readAfter({}).values.contributor).toHaveLength(1);
  expect(readAfter({ contributor: [] }).values.contributor).toBeUndefined();
  expect(readAfter({ contributor: [] }, { contributor: ["Harris, Nora"] }).values.contributor).toHaveLength(1);
});

test("one document without authors does not take them from its class, and two do", () => {
  expect(readAfter({ creator: [] }).values.creator).toHaveLength(2);
  const { values, doubts } = readAfter({ creator: [] }, { creator: [] });
  expect(values.creator).toBeUndefined();
  expect(JSON.stringify(doubts)).not.toContain("creators");
});
